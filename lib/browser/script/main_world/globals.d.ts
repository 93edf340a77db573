/** Whether this is the judge's browser; browser.c defines it. */
declare const onlyLooks: boolean;
