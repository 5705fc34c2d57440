// Copy link: a playground's points and view, in the fragment of its page's address.
// It reads #drawing.CELL.DATA, where DATA is JSON in gzip, whose checksum shows any damage. It holds no code.

const LINK = /^#drawing\.([\w-]+)\.([\w-]{1,40000})$/; // 600 points take about 16,000 letters
const LINK_AT_REST = 300; // milliseconds after the last edit

async function fragmentOf(cell, drawing) {
  const zipped = new Blob([JSON.stringify(drawing)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const data = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#drawing.${cell.box.id}.${data}`;
}

async function drawingIn(fragment) {
  const data = fragment.match(LINK)[2].replaceAll("-", "+").replaceAll("_", "/");
  return unpacked(data).json();
}

// The buttons of one playground's cell.
// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and cells.js uses it
class DrawingLink {
  constructor(cell) {
    this.cell = cell;
    this.copyButton = button(null, words.copyLink, () => this.copy(), { class: "quiet", hidden: "" });
    this.ownButton = button(null, words.ownDrawing, () => cell.run(null), { class: "quiet", hidden: "" });
    this.field = element("input", null, { readonly: "", hidden: "", "aria-label": words.link });
    cell.progress.before(this.copyButton, this.ownButton, this.field);
  }

  get drawing() {
    const { work, round, step, show, predict } = this.cell.player.model.state;
    return { ...work, view: { round, step, show, predict } };
  }

  // The cell has run, or has lost its Python.
  update() {
    const { needsPython, linked, status } = this.cell;
    this.copyButton.hidden = !needsPython;
    this.ownButton.hidden = !linked;
    this.field.hidden = true;
    if (linked && needsPython) status.textContent = words.fromLink;
    if (!linked && isFor(this.cell)) history.replaceState(history.state, "", location.pathname + location.search);
  }

  // Over plain http there is no navigator.clipboard. If the old way fails too, the link stands there, selected.
  async copy() {
    const { cell, field } = this;
    field.value = new URL(await fragmentOf(cell, this.drawing), location.href);
    field.hidden = false;
    field.focus();
    field.select();
    const notes = [document.execCommand("copy") ? words.linkCopied : words.copyByHand];
    if (!cell.linked && cell.source !== cell.code.source) notes.push(words.linkLacksCode);
    if (location.protocol === "file:") notes.push(words.linkIsLocal);
    cell.status.textContent = notes.join(" ");
  }

  // Edits to a link's drawing go into the address, where they outlast a reload and replace nobody's work.
  follow() {
    const { cell } = this;
    if (!this.field.hidden) cell.status.textContent = ""; // that link has the points as they were
    this.field.hidden = true;
    clearTimeout(this.timer);
    if (!cell.linked) return;
    cell.linked = this.drawing;
    this.timer = setTimeout(async () => {
      const fragment = await fragmentOf(cell, cell.linked);
      if (cell.linked) history.replaceState(history.state, "", fragment);
    }, LINK_AT_REST);
  }
}

// A link from the page in another language names the cell's twin.
function isFor(cell) {
  const [kind, id] = location.hash.split(".");
  return kind === "#drawing" && cell.names.includes(`${document.body.dataset.page} ${id}`);
}

function refuseLink(cell, why) {
  const alert = element("p", null, { id: "bad-link", class: "error", role: "alert" }, why);
  if (cell) cell.bar.before(alert);
  else document.querySelector("main").prepend(alert);
  keepInView(alert);
}

// The players above it arrive later, and push it down.
function keepInView(part) {
  returnToPlace = () => requestAnimationFrame(() => returnToPlace && part.scrollIntoView());
  returnToPlace();
  document.fonts.ready.then(returnToPlace);
}

async function openLink(cells) {
  document.getElementById("bad-link")?.remove();
  if (!location.hash.startsWith("#drawing")) return;
  const cell = cells.find((cell) => cell.link && isFor(cell));
  const drawing = await drawingIn(location.hash).catch(() => null);
  if (!drawing) return refuseLink(cell, words.linkDamaged);
  if (!cell) return refuseLink(null, words.linkIsOld);
  keepInView(cell.bar);
  await cell.running;
  await cell.run(drawing);
  if (!cell.outputs.querySelector(".error")) return cell.player?.root.focus({ preventScroll: true });
  cell.linked = null;
  refuseLink(cell, words.linkDamaged);
}

// oxlint-disable-next-line no-unused-vars -- cells.js uses it
function followLinks(cells) {
  openLink(cells);
  addEventListener("hashchange", () => openLink(cells));
  for (const link of all(".switch")) link.addEventListener("click", () => cells.some(isFor) && (link.hash = location.hash));
}
