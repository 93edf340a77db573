/** What the page scripts offer to C; browser.c defines it before them. */
declare const roadbook: Record<string, any>;
