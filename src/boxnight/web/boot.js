// Says so when the browser is too old, or a file does not come. It must run in any browser at all,
// so it is no module and keeps to the JavaScript of 2009.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The first setback takes the page's place. @param {string} id */
function showSetback(id) {
  if (byId("page").hidden) return;
  byId("page").hidden = true;
  byId(id).hidden = false;
}

function showNotLoaded() {
  showSetback("not-loaded");
  Array.prototype.forEach.call(document.querySelectorAll("dialog[open]"), closeDialog);
  byId("retry").focus();
}

/** @param {HTMLDialogElement} dialog */
function closeDialog(dialog) {
  dialog.close();
}

/** @param {Event} event */
function noteError(event) {
  if (event.target instanceof HTMLScriptElement || event.target instanceof HTMLLinkElement)
    showNotLoaded();
}

function showSlow() {
  if (byId("slow")) byId("slow").setAttribute("visibility", "visible");
}

// A browser remembers a module's failure until the page is loaded again.
function retry() {
  location.reload();
}

// `inset` came with Chromium 87, and dialogs with Firefox 98 and Safari 15.4.
if (!("CSS" in window && CSS.supports("inset", "0") && "HTMLDialogElement" in window))
  showSetback("too-old");

setTimeout(showSlow, 8000);
addEventListener("error", noteError, true);
addEventListener("notloaded", showNotLoaded);
byId("retry").addEventListener("click", retry);
