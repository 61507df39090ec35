// Files that come after the page. index.html holds what is shown meanwhile, and if they fail.

/** Something to look at, until whatever holds it is filled. */
export const waiting = document.getElementById("waiting");

/**
 * If the files do not come, the page gives way to a message and a retry, and this never settles.
 * @template T
 * @param {Promise<T>} files
 * @returns {Promise<T>}
 */
export function loaded(files) {
  return new Promise((done) => {
    files.then(done, (error) => {
      console.error(error);
      dispatchEvent(new Event("notloaded"));
    });
  });
}
