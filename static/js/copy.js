// button[data-copy="id"] copies that element's text, on the site and in the admin.
// button[data-share="id"] passes that input's address to the share sheet, and shows only if there is one.
(() => {
  async function copy(button) {
    const source = document.getElementById(button.dataset.copy);
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    // Over plain HTTP there is no clipboard object.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value ?? source.textContent);
    else document.execCommand("copy");
    button.dataset.label ??= button.textContent;
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-copy]");
    if (button) copy(button);
  });

  document.documentElement.classList.toggle("can-share", Boolean(navigator.share));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-share]");
    if (!button) return;
    const url = document.getElementById(button.dataset.share).value;
    // Closing the sheet rejects the promise, and is no fault.
    navigator.share({ text: button.dataset.shareText, url }).catch(() => {});
  });
})();
