// What one screen stores must not change the next, or results would depend on the workers' order.

/** @returns {{origin: string, keys: string[]}} */
roadbook.auditListStored = () => ({
  origin: location.origin,
  keys: [...Object.keys(sessionStorage), ...Object.keys(localStorage)],
});

/** @param {{origin?: string, keys?: string[]}} kept what the sign-in stored */
roadbook.auditForget = (kept) => {
  if (kept.origin && kept.origin !== location.origin) return;
  for (const storage of [sessionStorage, localStorage])
    for (const key of Object.keys(storage)) if (!kept.keys?.includes(key)) storage.removeItem(key);
};
