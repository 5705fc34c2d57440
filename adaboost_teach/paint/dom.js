// Make elements, and unpack data. The package's scripts are joined into one, so the others can use these.
/* oxlint-disable no-unused-vars */

function element(tag, parent, attributes = {}, text = "") {
  const inSvg = tag === "svg" || parent instanceof SVGElement;
  const made = inSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text) made.textContent = text; // never innerHTML: names stay text
  parent?.append(made);
  return made;
}

function button(parent, text, action, attributes = {}) {
  const made = element("button", parent, { type: "button", ...attributes }, text);
  made.addEventListener("click", action);
  return made;
}

// Each choice is a pair: its words, and a value that the list holds as JSON.
function dropdown(parent, label, choices) {
  const made = element("select", element("label", parent, {}, label));
  for (const [words, value] of choices) made.add(new Option(words, JSON.stringify(value)));
  return made;
}

// Call `show` with a part of the model's state, now and whenever it changes.
function watch(model, name, show) {
  model.on(`change:${name}`, () => show(model.get(name)));
  show(model.get(name));
}

function fromBase64(text) {
  return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

// Undo `for_a_script` in words/markup.py.
function unpacked(packed) {
  return new Response(new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip")));
}
