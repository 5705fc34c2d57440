// Keep a student's typing, save it as a hand-in, and load one again. It marks nothing.
const all = (selector) => [...document.querySelectorAll(selector)];
const thresholdOf = (field) => main.querySelector(`[data-threshold="${field.name}"]`);
let main, fields, paper, largest, words, store; // openPaper sets these

function say(text) {
  main.querySelector("[role=status]").textContent = text;
}

// A stump's sentence is its chosen form, with the threshold put into the gap.
function textOf(field) {
  const after = field.selectedOptions?.[0]?.dataset.after;
  return after === undefined ? field.value : field.value + thresholdOf(field).value + after;
}

function setText(field, text) {
  if (!field.options) {
    field.value = text;
    return;
  }
  const fits = ({ value, dataset: { after } }) =>
    after === undefined ? text === value : text.startsWith(value) && text.endsWith(after);
  const option = [...field.options].find(fits) ?? field.appendChild(new Option(text, text));
  option.selected = true;
  const { after } = option.dataset;
  const threshold = after === undefined ? "" : text.slice(option.value.length, text.length - after.length);
  if (thresholdOf(field)) thresholdOf(field).value = threshold;
}

// The box "D2.0" is the first entry of the list D2.
function answers() {
  const found = {};
  for (const field of fields) {
    const [name, i] = field.name.split(".");
    if (i === undefined) found[name] = textOf(field);
    else (found[name] ??= [])[i] = textOf(field);
  }
  return found;
}

function answerFor(box, given) {
  const [name, i] = box.split(".");
  return String((i === undefined ? given[name] : given[name]?.[i]) ?? "");
}

function fill(given) {
  for (const field of fields) setText(field, answerFor(field.name, given));
  echo();
}

// Into the next round's table, and onto the sheet that is printed.
function echo() {
  const given = answers();
  for (const cell of all("[data-box]")) cell.textContent = answerFor(cell.dataset.box, given);
  for (const field of fields.filter(thresholdOf)) {
    const [form] = field.selectedOptions;
    thresholdOf(field).disabled = form.value !== "" && form.dataset.after === undefined;
  }
}

function keep() {
  echo();
  main.querySelector("#as-text").hidden = true; // it would hold the old answers
  try {
    const thresholds = all("[data-threshold]").map((box) => box.value);
    localStorage.setItem(store, JSON.stringify({ answers: answers(), thresholds }));
    say(words.kept);
  } catch {
    say(words.notKept);
  }
}

function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(store));
    if (!kept) return;
    fill(kept.answers);
    main.querySelector("#as-text").hidden = true;
    all("[data-threshold]").forEach((box, k) => (box.value = kept.thresholds[k]));
  } catch {
    say(words.notKept);
  }
}

// Only letters, digits and a few signs, which no editor or chat app will change.
function asText(content) {
  const bytes = Array.from(new TextEncoder().encode(content), (byte) => String.fromCharCode(byte));
  return `ADABOOST: ${btoa(bytes.join("")).replace(/.{1,40}/g, "$& ")}:END`;
}

// A page is never told whether its download was let through, so the text is always offered.
function handIn(event) {
  if (event.detail > 1) return; // a double click makes one file
  const record = { ...paper, saved: new Date(), answers: answers() };
  const file = `adaboost-${[...paper.id.replace(/[^\p{L}\p{N}_-]/gu, "_")].slice(0, 40).join("")}-${paper.homework.slice(0, 4)}.json`;
  main.querySelector("textarea").value = asText(JSON.stringify(record));
  main.querySelector("#as-text").hidden = false;
  const empty = all("main [name], main [data-threshold]").filter((box) => !box.disabled && !box.value.trim());
  const warning = empty.length ? words.empty.replace("{n}", empty.length) : "";
  say(`${warning} ${words.saved.replace("{file}", file)}`);
  const link = Object.assign(document.createElement("a"), { download: file });
  link.href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }));
  link.click();
}

// The older call, because navigator.clipboard is missing where the address is not secure.
function copy() {
  main.querySelector("textarea").select();
  say(document.execCommand("copy") ? words.copied : words.notCopied);
}

function fromText(text) {
  const packed = /ADABOOST:(.*):END/s.exec(text)?.[1];
  const bytes = packed && Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return JSON.parse(packed ? new TextDecoder().decode(bytes) : text);
}

async function load(chosen) {
  const read = chosen.size <= largest && (await chosen.text().then(fromText).catch(() => null));
  if (read?.format !== paper.format || !(read.answers instanceof Object)) return say(words.unreadable);
  if (read.homework !== paper.homework || read.id !== paper.id) return say(words.another);
  const lost = (field) => textOf(field) && textOf(field) !== answerFor(field.name, read.answers);
  if (fields.some(lost) && !confirm(words.replace)) return;
  fill(read.answers);
  keep();
  say(words.loaded);
}

function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing || event.target.tagName !== "INPUT") return;
  const open = all("fieldset :is(input, select):enabled");
  open[open.indexOf(event.target) + 1]?.focus();
}

// oxlint-disable-next-line no-unused-vars -- the page calls it
function openPaper(id) {
  main = document.querySelector("main");
  fields = all("main [name]");
  ({ paper, largest, words } = JSON.parse(main.dataset.about));
  paper.id = id ?? paper.id;
  store = `adaboost_teach ${paper.homework} ${paper.id}`;
  const picker = main.querySelector("[type=file]");
  picker.addEventListener("change", async () => {
    if (picker.files.length) await load(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  document.getElementById("load").addEventListener("click", () => picker.click());
  document.getElementById("hand-in").addEventListener("click", handIn);
  document.getElementById("copy").addEventListener("click", copy);
  main.addEventListener("input", (event) => event.target !== picker && keep());
  main.addEventListener("keydown", nextOnEnter);
  addEventListener("storage", (event) => event.key === store && recall()); // from another tab
  recall();
}
