// What the pages use and Chromium 87 lacks.

if (!Array.prototype.at) {
  Object.defineProperty(Array.prototype, "at", {
    /** @this {unknown[]} @param {number} index */
    value(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}
