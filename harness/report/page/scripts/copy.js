// The buttons that copy or save the text of an element.

async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain HTTP has no clipboard object.
    const area = h("textarea", { class: "unseen" }, text);
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    return copied;
  }
}

async function copy(button) {
  const copied = await toClipboard(byId(button.dataset.copy).textContent);
  button.focus();
  byId("announcer").textContent = button.dataset.said = copied ? "Copied" : "Not copied";
  setTimeout(() => {
    delete button.dataset.said;
    byId("announcer").textContent = "";
  }, 1500);
}

function save(button) {
  const url = URL.createObjectURL(new Blob([byId(button.dataset.save).textContent], { type: "text/x-python" }));
  h("a", { href: url, download: button.dataset.name }).click();
  URL.revokeObjectURL(url);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-save]")) save(target);
});
