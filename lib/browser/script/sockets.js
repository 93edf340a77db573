// Runs among the page's own scripts, while a control has yet to show by its request what it does.

/* exported keptSocketMessages */

/**
 * @param {"keepBack" | "count" | "release"} order
 * @returns {number} how many messages were being kept back
 */
const keptSocketMessages = (order) => {
  const key = Symbol.for("roadbook.sockets");
  const sockets = /** @type {any} */ (WebSocket.prototype);
  if (order === "keepBack" && !sockets[key]) {
    /** @type {[WebSocket, unknown][]} */
    const messages = [];
    sockets[key] = { send: sockets.send, messages };
    /** @this {WebSocket} */
    sockets.send = function (/** @type {unknown} */ data) {
      messages.push([this, data]);
    };
  }
  const kept = sockets[key];
  if (order === "release" && kept) {
    sockets.send = kept.send;
    delete sockets[key];
    for (const [socket, data] of kept.messages) socket.send(data);
  }
  return kept?.messages.length ?? 0;
};
