// The painter for the browser: a panel as SVG. It draws what Python decided (scenes/marks.py).

const BASE_FONT = 13; // a larger font size on the player enlarges the whole picture
const NARROW = 320; // pixels; a narrower panel is drawn a little smaller, text and all
const MOVING = ["x", "y", "x2", "y2", "size", "dx", "dy"];

// Fill `parent` anew, but touch only what differs. Laying out fresh text is slow.
function refill(parent, fill) {
  const fresh = parent.cloneNode();
  fill(fresh);
  match(parent, fresh);
}

// Make the children of `old` the same as those of `fresh`.
function match(old, fresh) {
  const nodes = [...fresh.childNodes];
  nodes.forEach((node, i) => {
    const twin = old.childNodes[i];
    if (!twin) return old.append(node);
    if (twin.isEqualNode(node)) return;
    if (!node.attributes || twin.nodeName !== node.nodeName) return twin.replaceWith(node);
    for (const name of twin.getAttributeNames()) if (!node.hasAttribute(name)) twin.removeAttribute(name);
    for (const { name, value } of node.attributes)
      if (twin.getAttribute(name) !== value) twin.setAttribute(name, value);
    match(twin, node);
  });
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function give(node, name, value) {
  if (node.getAttribute(name) !== `${value}`) node.setAttribute(name, value);
}

// Fill the blanks of a sentence from Python. With an `index`, each blank has a list of values.
function filled(pattern, values, index) {
  return pattern.replace(/\{(\w+)\}/g, (_, name) => (index === undefined ? values[name] : values[name][index]));
}

// The reverse of _in_steps and _in_base64 in packing.py.
function numbers(packed) {
  let row = 0;
  if (packed[0] === "r") return (packed.match(/-?\d+/g) ?? []).map((step) => (row += Number(step)));
  const text = atob(packed.slice(1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  if (packed[0] === "f") return new Float32Array(bytes.buffer);
  const unit = packed[0] === "p" ? 30000 : 10;
  return Array.from(new Int16Array(bytes.buffer), (whole) => (whole === -32768 ? NaN : whole / unit));
}

// The reverse of Packer in packing.py. A part is unpacked when it is first needed.
// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class Parts {
  constructor(packed, constants = null) {
    this.packed = typeof packed === "string" ? JSON.parse(packed) : packed;
    this.constants = constants;
    this.first = constants?.packed.length ?? 0;
    this.made = [];
  }

  part(n) {
    if (n < this.first) return this.constants.part(n);
    return (this.made[n - this.first] ??= this.unpack(this.packed[n - this.first]));
  }

  unpack(part) {
    if (typeof part === "string") return numbers(part);
    const value = (item) => (Array.isArray(item) ? this.part(item[0]) : item);
    if (Array.isArray(part)) return part.map(value);
    const made = {};
    for (const [key, item] of Object.entries(part))
      if (Array.isArray(item)) Object.defineProperty(made, key, { get: () => value(item), enumerable: true });
      else made[key] = item;
    return made;
  }

  frame(key) {
    const place = this.packed.at(-1)[key];
    return place && this.part(place[0]);
  }
}

function looks(style, kind) {
  return {
    fill: style.color,
    "fill-opacity": kind === "line" ? 0 : style.fill,
    // A point's edge leans to the text's colour, so that orange too stands out from a pale page.
    stroke: kind === "points" ? `color-mix(in srgb, ${style.color} 70%, currentColor)` : style.color,
    "stroke-width": style.width,
    "stroke-dasharray": kind === "points" || !style.dash.length ? "none" : style.dash,
    "stroke-linejoin": "round",
    "shape-rendering": kind === "boxes" && !style.width ? "crispEdges" : "auto", // no seams
  };
}

const short = (number) => Math.round(number * 10) / 10;

// A circle of radius r, or the square with the same area.
function dot(x, y, r, square) {
  const half = short(square ? r * 0.886 : r);
  const across = 2 * half;
  return square
    ? `M${short(x - half)} ${short(y - half)}h${across}v${across}h${-across}z`
    : `M${short(x - half)} ${short(y)}a${half} ${half} 0 1 1 ${across} 0a${half} ${half} 0 1 1 ${-across} 0z`;
}

// One slot on the page. It draws the panel that it is shown, and again when resized.
// oxlint-disable-next-line no-unused-vars -- player.js uses it
class Plot {
  constructor(parent, words, afterDrawing) {
    this.words = words;
    this.afterDrawing = afterDrawing;
    this.slot = element("div", parent, { class: "ab-slot" });
    this.head = element("div", this.slot, { class: "ab-head", "aria-hidden": true });
    this.box = element("div", this.slot, { class: "ab-plot" });
    this.svg = element("svg", this.box, { role: "img" });
    this.axes = element("g", this.svg, { class: "ab-axes", "aria-hidden": true });
    this.marks = element("g", this.svg, { "aria-hidden": true });
    this.spot = element("path", this.svg, { class: "ab-spot" });
    this.note = element("div", this.slot, { class: "ab-note" });
    this.drawn = [];
    this.zoom = 1;
    this.size = [400, 300];
    // Being told the size is quicker than asking the page for it on every frame.
    this.sizes = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (!width || !height) return;
      this.zoom = parseFloat(getComputedStyle(this.box).fontSize) / BASE_FONT;
      this.zoom *= Math.max(0.85, Math.min(1, width / NARROW));
      this.size = [width / this.zoom, height / this.zoom];
      this.fill();
    });
    this.sizes.observe(this.box);
  }

  remove() {
    this.sizes.disconnect();
    this.slot.remove();
  }

  // `earlier` is a panel to glide from, if any.
  show(panel, earlier) {
    this.panel = panel;
    this.earlier = earlier === panel ? null : earlier;
    this.t = 0; // the share of the glide that is done
    if (this.slot.dataset.panel !== panel.name) this.slot.dataset.panel = panel.name;
    this.svg.setAttribute("aria-label", this.description);
    write(this.note, panel.note);
    this.light(null);
    refill(this.head, (head) => {
      element("b", head, {}, panel.title);
      for (const { kind, style, words } of panel.legend) {
        const item = element("span", head);
        const key = element("svg", item, { viewBox: `0 0 ${kind === "line" ? 20 : 14} 14` });
        const radius = style.name === "flipped" ? 2 : 5.5;
        const d = kind === "line" ? "M0 7h20" : dot(7, 7, radius, kind === "boxes" || style.square);
        element("path", key, { d, ...looks(style, kind) });
        item.append(words);
      }
    });
    this.fill();
  }

  get description() {
    return filled(this.words.described, [this.panel.title, this.panel.summary]).trim();
  }

  get isMain() {
    return this.panel.name === "data" || this.panel.name === "table";
  }

  measure() {
    const { x, y } = this.panel;
    const gap = y.room ? 13 : 8;
    this.left = 7 * y.room + (y.title ? 26 : gap);
    this.width = this.size[0] - this.left - 8;
    this.height = this.size[1] - 8 - (x.labels.length ? 17 : 0) - (x.title ? 16 : 0);
    const room = Math.min(this.width / 440, this.height / 280);
    this.scale = this.isMain ? Math.max(0.5, Math.min(1.4, room)) : 1;
  }

  px(mark, i, name = "x") {
    return this.left + mark[name][i] * this.width + (mark.dx?.[i] ?? 0) * this.scale;
  }

  py(mark, i, name = "y") {
    return 4 + (1 - mark[name][i]) * this.height - (mark.dy?.[i] ?? 0) * this.scale;
  }

  // Only what has changed is drawn again: most of a picture stays from frame to frame.
  fill() {
    this.measure();
    const { x, y, marks } = this.panel;
    const view = `0 0 ${this.size.join(" ")}`;
    const place = [view, this.left, this.width, this.height, this.scale].join();
    give(this.svg, "viewBox", view);
    const axes = JSON.stringify([place, x, y]);
    if (axes !== this.drawnAxes) refill(this.axes, (layer) => this.drawAxes(layer));
    const shown = marks.map((mark) => this.between(mark));
    shown.forEach((mark, i) => {
      if (place === this.place && mark === this.drawn[i]) return;
      const layer = this.marks.children[i] ?? element("g", this.marks);
      layer.setAttribute("data-mark", `${mark.kind} ${mark.style.name}`);
      refill(layer, (fresh) => this.draw({ ...mark }, fresh));
    });
    while (this.marks.children.length > shown.length) this.marks.lastChild.remove();
    this.place = place;
    this.drawn = shown;
    this.drawnAxes = axes;
    this.afterDrawing();
  }

  drawAxes(axes) {
    const { left, width, height, panel: { x, y } } = this;
    const text = (words, x, y, more) => element("text", axes, { x, y, ...more }, words);
    let d = y.labels.length ? `M${left} 4v${height}` : "";
    if (x.labels.length || y.labels.length) d += `M${left} ${height + 4}h${width}`;
    let end = -Infinity;
    x.labels.forEach((words, i) => {
      const at = left + x.at[i] * width;
      const half = 3.8 * words.length;
      if (at - half < end) return; // a narrow panel has no room for every label
      end = at + half;
      d += `M${at} ${height + 4}v3`;
      text(words, Math.min(at, this.size[0] - 3.5 * words.length), height + 15);
    });
    let below = Infinity;
    y.labels.forEach((words, i) => {
      const at = 4 + (1 - y.at[i]) * height;
      if (below - at < 13) return; // a low panel has no room for every label
      below = at;
      d += `M${left} ${at}h-3`;
      text(words, left - 6, Math.max(at, 6), { class: "ab-end" });
    });
    element("path", axes, { d });
    if (x.title) text(x.title, left + width / 2, this.size[1] - 9);
    if (y.title) text(y.title, -height / 2 - 4, 8, { transform: "rotate(-90)" });
  }

  outline(mark, i, grow = 0) {
    if (mark.kind === "bands") return this.band(mark, i);
    const x = this.px(mark, i);
    const y = this.py(mark, i);
    if (mark.kind === "points")
      return dot(x, y, mark.size[i] * this.scale + grow, mark.style.square);
    if (mark.kind === "boxes")
      return `M${short(x)} ${short(y)}H${short(this.px(mark, i, "x2"))}V${short(this.py(mark, i, "y2"))}H${short(x)}z`;
    if (isNaN(x)) return ""; // a gap in a line
    const goesOn = i > 0 && !isNaN(mark.x[i - 1]);
    return `${goesOn ? "L" : "M"}${short(x)} ${short(y)}`;
  }

  // A band's outline runs along one edge, and back along the next.
  band({ x, y }, k) {
    const edge = (e) => x.map((at, j) =>
      `${short(this.left + at * this.width)} ${short(4 + (1 - y[e * x.length + j]) * this.height)}`);
    return `M${[...edge(k), ...edge(k + 1).reverse()].join("L")}z`;
  }

  // One path for a whole mark keeps hundreds of points quick.
  draw(mark, layer) {
    const { style } = mark;
    if (mark.kind === "bands") {
      for (const odd of [0, 1]) { // every other one paler, to tell neighbours apart
        const d = mark.rows.map((_, k) => (k % 2 === odd ? this.band(mark, k) : "")).join("");
        element("path", layer, { d, ...looks(style, mark.kind), opacity: odd ? 0.7 : 1 });
      }
      return;
    }
    if (!style.font) {
      const d = mark.x.map((_, i) => this.outline(mark, i)).join("");
      return element("path", layer, { d, ...looks(style, mark.kind) });
    }
    const font = {
      fill: style.color,
      "font-size": style.font,
      "font-weight": style.bold ? 700 : 400,
      class: style.halo ? "ab-halo" : "",
      "text-anchor": mark.anchor ?? "middle",
    };
    mark.x.forEach((_, i) => {
      const x = this.px(mark, i);
      const y = this.py(mark, i);
      if (mark.kind === "text") return element("text", layer, { x, y, ...font }, mark.text[i]);
      const above = mark.above[i];
      const below = mark.below[i];
      element("text", layer, { x, y: y - 6.5, ...font }, above);
      element("text", layer, { x, y: y + 7, ...font }, below);
      const half = 3.2 * below.length + 1;
      element("path", layer, { d: `M${x - half} ${y}h${2 * half}`, stroke: style.color });
    });
  }

  // A gliding mark, a share t of the way from its twin in the earlier panel.
  between(mark) {
    const from = mark.glide && this.earlier?.marks.find((m) =>
      m.glide && m.kind === mark.kind && m.style.name === mark.style.name && m.x.length === mark.x.length);
    if (!from || this.t === 1) return mark;
    const moved = { ...mark };
    const t = this.t * this.t * (3 - 2 * this.t); // it starts and ends slowly
    for (const key of MOVING)
      if (mark[key] && from[key]) moved[key] = mark[key].map((v, i) => v * t + from[key][i] * (1 - t));
    return moved;
  }

  // The pointer in the picture's pixels, and as a place from 0 to 1 on each axis.
  pointer(event) {
    const { left, top } = this.svg.getBoundingClientRect();
    const px = (event.clientX - left) / this.zoom;
    const py = (event.clientY - top) / this.zoom;
    return { px, py, x: (px - this.left) / this.width, y: 1 - (py - 4) / this.height };
  }

  // The row whose shape is nearest to the pointer, or null if none is within reach.
  rowAt(event) {
    const pointer = this.pointer(event);
    const slack = event.pointerType === "touch" ? 10 : 4;
    let found = null;
    let least = Infinity;
    for (const lazy of this.panel.marks.filter((m) => m.rows)) {
      const mark = { ...lazy };
      mark.rows.forEach((row, i) => {
        const [away, reach] = this.distance(mark, i, pointer);
        const isNearest = row >= 0 && away < reach + slack && away < least;
        if (!isNearest) return;
        found = row;
        least = away;
      });
    }
    return found;
  }

  // Two distances: from the pointer to the middle of one of a mark's shapes, and from there to its edge.
  distance(mark, i, { px, py, x, y }) {
    const across = (a, b, at) => [Math.abs(at - (a + b) / 2), Math.abs(a - b) / 2];
    if (mark.kind === "points")
      return [Math.hypot(px - this.px(mark, i), py - this.py(mark, i)), mark.size[i] * this.scale];
    if (mark.kind === "boxes")
      return mark.y[i] === 0 // an upright bar, or a level one
        ? across(this.px(mark, i), this.px(mark, i, "x2"), px)
        : across(this.py(mark, i), this.py(mark, i, "y2"), py);
    const n = mark.x.length;
    const j = Math.min(n - 2, Math.max(0, mark.x.findLastIndex((at) => at <= x)));
    const t = (x - mark.x[j]) / (mark.x[j + 1] - mark.x[j]);
    const edge = (e) => mark.y[e * n + j] * (1 - t) + mark.y[e * n + j + 1] * t;
    return [x >= 0 && edge(i) <= y && y <= edge(i + 1) ? 0 : Infinity, 0];
  }

  // Where a row's point is drawn, in the picture's pixels.
  seat(row) {
    const mark = this.panel.marks.find((m) => m.kind === "points" && m.rows?.includes(row));
    const i = mark?.rows.indexOf(row);
    return mark && { px: this.px(mark, i), py: this.py(mark, i), x: mark.x[i], y: mark.y[i], style: mark.style };
  }

  pixelsOf({ x, y }) {
    return { px: this.left + x * this.width, py: 4 + (1 - y) * this.height };
  }

  // Light a row's shapes; or with no row, a place.
  light(row, place) {
    const mark = row === null ? null : this.panel.marks.find((m) => m.rows?.includes(row));
    let d = mark?.rows.map((own, i) => (own === row ? this.outline(mark, i, 3) : "")).join("") ?? "";
    const cross = place && row === null && this.pixelsOf(place);
    if (cross) d = `M${cross.px - 8} ${cross.py}h16m-8 -8v16`;
    if (d !== (this.spot.getAttribute("d") ?? "")) this.spot.setAttribute("d", d);
  }
}
