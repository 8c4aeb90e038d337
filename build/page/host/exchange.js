// Files, the clipboard and other apps, in and out.
const DOWNLOAD_GRACE_MS = 60000;

const filePicker = document.getElementById("file-picker");

async function openFile(file) {
  // Whatever backup we have written, we restore. Without its zeros, UTF-16 reads as ASCII.
  const head = await file.slice(0, 1000).text().catch(() => "");
  const isBackup = /"crownhead"\s*:\s*"backup"/.test(head.replaceAll("\0", ""));
  const reader = new FileReader();
  reader.onload = () => tell("file", file.name, reader.result.split(";base64,")[1] ?? "");
  reader.onerror = () => tell("unreadable", file.name, reader.error.message);
  reader.readAsDataURL(isBackup ? file : file.slice(0, settings.maxReadBytes));
}

function receive(transfer) {
  if (transfer.files.length) openFile(transfer.files[0]);
  else tell("pasted", transfer.getData("text/plain"));
}

// The picker has no filter: phones grey out the files whose type they do not know, PDN among them.
commands.pickFile = () => void (wasDoneEarly("file") || filePicker.click());
filePicker.addEventListener("change", () => {
  if (filePicker.files.length) openFile(filePicker.files[0]);
  filePicker.value = ""; // or the same file could not be picked twice
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});

commands.download = (name, base64) => {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_GRACE_MS, href);
};

// A host's iframe is seldom granted the clipboard, but it may still copy a selection.
function copyBySelection(text) {
  Object.assign(pasteBox, { hidden: false, value: text }).focus();
  pasteBox.select();
  const done = document.execCommand("copy");
  takeFocus();
  return done;
}

commands.copy = (text) => {
  (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => tell("copied", true),
    () => tell("copied", copyBySelection(text)),
  );
};

// A refusal is not the player's own cancelling, so the text goes to the clipboard instead.
commands.share = (text) => void navigator.share({ text }).catch((error) => error.name === "AbortError" || commands.copy(text));

// Where we may not read the clipboard, the player can still paste into a box.
function offerPasteBox() {
  Object.assign(pasteBox, { hidden: false, value: "", placeholder: splash.text("paste") }).focus();
}

commands.paste = () => {
  (navigator.clipboard?.readText?.() ?? Promise.reject()).then((text) => tell("pasted", text), offerPasteBox);
};

pasteBox.addEventListener("blur", () => (pasteBox.hidden = true));
// Some phone keyboards type the clipboard in, with no paste event.
pasteBox.addEventListener("input", () => {
  if (pasteBox.value.length > 1) tell("pasted", pasteBox.value);
  takeFocus();
});

addEventListener("paste", (event) => {
  if (event.target === textField) return;
  event.preventDefault();
  receive(event.clipboardData);
  takeFocus();
});
