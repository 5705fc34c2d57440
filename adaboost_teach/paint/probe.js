// Ask any spot: a card with each stump's vote there, laid end to end.
// Python has worked out every total (scenes/probe.py). This looks them up, and draws them.

const STRIDE = 0.04; // of the picture, for one press of an arrow key
const DAY_MS = 86_400_000;
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const cellAt = (edges, place) => Math.max(0, Math.min(edges.length - 2, edges.findLastIndex((edge) => edge < place)));

function totalAt(link, { index, x, y }) {
  if (index >= 0) return link.at_points[index];
  return link.in_cells[cellAt(link.xs, x) * (link.ys.length - 1) + cellAt(link.ys, y)];
}

// The value at a place on one of Python's axes, to about a pixel.
function readingAt({ low, high, pad: [before, after], kind }, place) {
  const share = (place - before) / (1 - before - after);
  const value = low * (1 - share) + high * share;
  if (kind === "date") return new Date(value * DAY_MS).toISOString().slice(0, 10);
  const places = 2 - Math.floor(Math.log10(high - low || 1));
  return value.toFixed(Math.max(0, Math.min(20, places))).replace("-", "−");
}

function signedText(f) {
  const size = Math.abs(f);
  const digits = size && size < 5e-5 ? size.toPrecision(2) : size.toFixed(4);
  return `${f < 0 ? "−" : "+"}${size === Infinity ? "∞" : digits}`;
}

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class Probe {
  constructor(player) {
    this.player = player;
    this.card = element("div", player.root, { class: "ab-probe", hidden: "" });
    this.spot = null; // a row, or else a place
    this.keyed = false; // do the arrow keys move it?
    new ResizeObserver(() => this.card.hidden || this.standClear()).observe(player.root);
  }

  get ready() {
    const { frame, asking, main } = this.player;
    return Boolean(frame?.probe && main && !asking);
  }

  get hasPlaces() {
    return Boolean(this.player.frame.probe.links[0].xs);
  }

  ask(spot) {
    this.spot = spot;
    this.show();
  }

  useKeys(keyed) {
    this.keyed = keyed;
    this.ask(keyed ? { row: this.player.frame.tips?.rows[0] ?? 0 } : null);
  }

  // Returns whether the key was for the probe.
  key({ key, shiftKey }) {
    if (!this.keyed || !this.ready) return false;
    const way = WAYS[key];
    const { rows } = this.player.frame.tips;
    if (way && this.hasPlaces) {
      const from = this.player.main.seat(this.spot?.row) ?? this.spot ?? { x: 0.5, y: 0.5 };
      const [x, y] = [from.x, from.y].map((at, j) => Math.max(0.01, Math.min(0.99, at + STRIDE * way[j])));
      this.ask({ row: null, x, y });
    } else if (way || key.toLowerCase() === "n") {
      const byLetter = shiftKey ? -1 : 1;
      const step = way ? way[0] - way[1] : byLetter;
      this.ask({ row: rows.at((rows.indexOf(this.spot?.row) + step) % rows.length) });
    } else return false;
    return true;
  }

  show() {
    const { frame, main, plots, words, voice } = this.player;
    const index = this.spot && this.ready ? frame.tips.rows.indexOf(this.spot.row) : null;
    const known = index !== null && (index >= 0 || (this.spot.row === null && this.hasPlaces));
    if (!known && this.card.hidden) return;
    this.card.hidden = !known;
    for (const plot of plots) plot.light(known ? this.spot.row : null, known && plot === main && this.spot);
    if (!known) return voice.follow("spot");
    const spot = { ...this.spot, index };
    const name = index >= 0 ? this.player.tipText(index) : frame.probe.spot;
    const facts = this.facts(spot).join(", ");
    refill(this.card, (card) => {
      element("b", card, {}, name);
      element("span", card, { class: "ab-facts" }, facts);
      voice.follow("spot", name, facts, ...this.drawChain(card, frame.probe, spot));
      if (this.keyed) element("small", card, {}, words.asking);
    });
    this.standClear();
  }

  // A point's features and label, from its row of the table. Any other place is read off the axes.
  facts(spot) {
    const { frame, main } = this.player;
    const { rows, columns } = frame.table.data;
    const i = rows.indexOf(spot.row);
    if (i >= 0) return columns.slice(1).map((column) => `${column.heading} = ${cellText(column, i)}`);
    const { x, y, style } = main.seat(spot.row) ?? spot;
    const label = main.panel.legend.find((entry) => entry.style.name === style?.name);
    const place = frame.probe.axes.map((axis, j) => `${axis.title} ≈ ${readingAt(axis, [x, y][j])}`);
    return label ? [...place, label.words] : place;
  }

  // Returns the chain in words, with its verdict first.
  drawChain(card, { links, reach, total: name, verdicts }, spot) {
    const totals = links.map((link) => totalAt(link, spot));
    const furthest = Math.max(reach, ...totals.filter(Number.isFinite).map(Math.abs));
    const percent = (total) => 50 + 49 * Math.max(-1, Math.min(1, total / furthest));
    const row = (label, from, to, said) => {
      element("span", card, {}, label);
      const [left, right] = [percent(from), percent(to)].sort((a, b) => a - b);
      const bar = element("i", element("span", card, { class: "ab-track" }), { class: to < from ? "ab-down" : "ab-up" });
      bar.setAttribute("style", `left:${left}%;width:${right - left}%`);
      element("span", card, { class: "ab-amount" }, said);
      return `${label} ${said}`;
    };
    const terms = links.map((link, k) => {
      const from = totals[k - 1] ?? 0;
      const said = totals[k] < from ? link.down : link.up;
      return row(link.name, from, totals[k], said || signedText(totals[k] - from)); // a folded middle has no text of its own
    });
    const total = totals.at(-1);
    const f = total ? signedText(total) : "0";
    element("hr", card);
    row(name, 0, total, f);
    const verdict = verdicts[Math.sign(total) + 1].replace("{f}", f);
    element("b", card, {}, verdict);
    return [verdict, terms.join(", ")];
  }

  // Put the card over the other panels if they stand beside the picture, or else over the caption.
  standClear() {
    const { root, main, plots } = this.player;
    const edge = root.getBoundingClientRect();
    const other = plots.find((p) => p !== main)?.slot.getBoundingClientRect();
    const beside = Boolean(other) && Math.abs(other.left - main.slot.getBoundingClientRect().left) > 9;
    const picture = main.svg.getBoundingClientRect();
    const caption = root.querySelector(".ab-caption").getBoundingClientRect();
    const below = caption.top > picture.top; // as in a playground on a phone
    const captionOrTop = below ? caption : edge;
    const { left, top, width } = beside ? other : captionOrTop;
    this.card.classList.toggle("ab-beside", beside);
    this.card.style.minHeight = beside || below ? "" : `${picture.top - edge.top}px`;
    Object.assign(this.card.style, { left: `${left - edge.left}px`, top: `${top - edge.top}px`, width: `${width}px` });
  }
}
