// The files of this folder run among the page's own scripts, before them, to see what only they
// can. browser.c joins them in one function, this one first, and defines `onlyLooks` for them.

const { parse, stringify } = JSON;
const NativePromise = Promise;
const listenTo = EventTarget.prototype.addEventListener;

/**
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} call
 */
function wrap(owner, name, call) {
  if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: call });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, args: any[], result: any) => void} note called after each call that returns
 */
function afterEach(owner, name, note) {
  wrap(owner, name, (original, self, args) => {
    const result = Reflect.apply(original, self, args);
    note(self, args, result);
    return result;
  });
}
