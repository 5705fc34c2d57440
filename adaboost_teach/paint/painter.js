// The painter for the browser: a panel as SVG. It draws what Python decided (scenes/marks.py).

const BASE_FONT = 13; // a larger font size on the player enlarges the whole picture
const MOVING = ["x", "y", "x2", "y2", "size", "dx", "dy"];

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

// Fill `parent` anew, but touch only what differs. Laying out fresh text is slow.
function refill(parent, fill) {
  const fresh = parent.cloneNode();
  fill(fresh);
  match(parent, fresh);
}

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

function numbers({ $, unit }) {
  const text = atob($), values = [];
  for (let i = 0; i < text.length; i += 2) {
    const whole = ((text.charCodeAt(i) | (text.charCodeAt(i + 1) << 8)) << 16) >> 16;
    values.push(whole === -32768 ? NaN : whole / unit);
  }
  return values;
}

// The reverse of pack in packing.py.
// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
function unpack(json) {
  const parts = JSON.parse(json);
  parts.forEach((part, n) => {
    if (part.unit) parts[n] = numbers(part);
    else for (const key in part) if (Array.isArray(part[key])) part[key] = parts[part[key][0]];
  });
  return parts.at(-1);
}

function looks(style, kind) {
  return {
    fill: style.color,
    "fill-opacity": kind === "line" ? 0 : style.fill,
    stroke: style.color,
    "stroke-width": style.width,
    "stroke-dasharray": kind === "points" || !style.dash.length ? "none" : style.dash,
    "stroke-linejoin": "round",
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
  constructor(parent) {
    this.slot = element("div", parent, { class: "ab-slot" });
    this.head = element("div", this.slot, { class: "ab-head" });
    this.box = element("div", this.slot, { class: "ab-plot" });
    this.svg = element("svg", this.box, { role: "img" });
    this.note = element("div", this.slot, { class: "ab-note" });
    this.zoom = 1;
    this.size = [400, 300];
    // Being told the size is quicker than asking the page for it on every frame.
    this.sizes = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (!width || !height) return;
      this.zoom = parseFloat(getComputedStyle(this.box).fontSize) / BASE_FONT;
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
    Object.assign(this, { panel, earlier: earlier === panel ? null : earlier, t: 0 });
    if (this.slot.dataset.panel !== panel.name) this.slot.dataset.panel = panel.name;
    this.svg.setAttribute("aria-label", panel.title);
    write(this.note, panel.note);
    refill(this.head, (head) => {
      element("b", head, {}, panel.title);
      for (const { kind, style, words } of panel.legend) {
        const item = element("span", head);
        const key = element("svg", item, { viewBox: `0 0 ${kind === "line" ? 20 : 14} 14`, "aria-hidden": true });
        const d = kind === "line" ? "M0 7h20" : dot(7, 7, style.name === "flipped" ? 2 : 5.5, kind === "boxes" || style.square);
        element("path", key, { d, ...looks(style, kind) });
        item.append(words);
      }
    });
    this.fill();
  }

  measure() {
    const { x, y } = this.panel;
    this.left = 7 * y.room + (y.title ? 26 : 8);
    this.width = this.size[0] - this.left - 8;
    this.height = this.size[1] - 8 - (x.labels.length ? 17 : 0) - (x.title ? 16 : 0);
    const room = Math.min(this.width / 440, this.height / 280);
    this.scale = this.panel.name === "data" ? Math.max(0.75, Math.min(1.4, room)) : 1;
  }

  px(mark, i, name = "x") {
    return this.left + mark[name][i] * this.width + (mark.dx?.[i] ?? 0) * this.scale;
  }

  py(mark, i, name = "y") {
    return 4 + (1 - mark[name][i]) * this.height - (mark.dy?.[i] ?? 0) * this.scale;
  }

  fill() {
    this.measure();
    const view = `0 0 ${this.size.join(" ")}`;
    if (this.svg.getAttribute("viewBox") !== view) this.svg.setAttribute("viewBox", view);
    refill(this.svg, (svg) => {
      this.drawAxes(element("g", svg, { class: "ab-axes" }));
      for (const mark of this.panel.marks)
        this.draw(this.between(mark), element("g", svg, { "data-mark": `${mark.kind} ${mark.style.name}` }));
      element("path", svg, { class: "ab-spot" });
    });
  }

  drawAxes(axes) {
    const { left, width, height, panel: { x, y } } = this;
    const text = (words, x, y, more) => element("text", axes, { x, y, ...more }, words);
    let d = y.labels.length ? `M${left} 4v${height}` : "";
    if (x.labels.length || y.labels.length) d += `M${left} ${height + 4}h${width}`;
    x.labels.forEach((words, i) => {
      const at = left + x.at[i] * width;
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
    const x = this.px(mark, i), y = this.py(mark, i);
    if (mark.kind === "points")
      return dot(x, y, mark.size[i] * this.scale + grow, mark.style.square);
    if (mark.kind === "boxes")
      return `M${short(x)} ${short(y)}H${short(this.px(mark, i, "x2"))}V${short(this.py(mark, i, "y2"))}H${short(x)}z`;
    return isNaN(x) ? "" : `${i && !isNaN(mark.x[i - 1]) ? "L" : "M"}${short(x)} ${short(y)}`;
  }

  // One path for a whole mark keeps hundreds of points quick.
  draw(mark, layer) {
    const { style } = mark;
    if (!style.font) {
      const d = mark.x.map((_, i) => this.outline(mark, i)).join("");
      return element("path", layer, { d, ...looks(style, mark.kind) });
    }
    const font = {
      fill: style.color,
      "font-size": style.font,
      "font-weight": style.bold ? 700 : 400,
      "text-anchor": mark.anchor ?? "middle",
    };
    mark.x.forEach((_, i) => {
      const x = this.px(mark, i), y = this.py(mark, i);
      if (mark.kind === "text") return element("text", layer, { x, y, ...font }, mark.text[i]);
      const above = mark.above[i], below = mark.below[i];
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
    if (!from) return mark;
    const moved = { ...mark }, t = this.t * this.t * (3 - 2 * this.t);
    for (const key of MOVING)
      if (mark[key] && from[key]) moved[key] = mark[key].map((v, i) => v * t + from[key][i] * (1 - t));
    return moved;
  }

  // The pointer in the picture's pixels, and as a place from 0 to 1 on each axis.
  pointer(event) {
    const { left, top } = this.svg.getBoundingClientRect();
    const px = (event.clientX - left) / this.zoom, py = (event.clientY - top) / this.zoom;
    return { px, py, x: (px - this.left) / this.width, y: 1 - (py - 4) / this.height };
  }

  rowAt(event) {
    const { px, py } = this.pointer(event);
    let found = null, least = Infinity;
    for (const mark of this.panel.marks)
      mark.rows?.forEach((row, i) => {
        const x = this.px(mark, i), isBar = mark.kind === "boxes";
        const reach = isBar ? (this.px(mark, i, "x2") - x) / 2 : mark.size[i] * this.scale;
        const away = isBar ? Math.abs(px - x - reach) : Math.hypot(px - x, py - this.py(mark, i));
        if (away < reach + 5 && away < least) [found, least] = [row, away];
      });
    return found;
  }

  light(row) {
    const mark = this.panel.marks.find((m) => m.rows?.includes(row));
    const outlines = mark?.rows.map((own, i) => (own === row ? this.outline(mark, i, 3) : ""));
    this.svg.lastChild.setAttribute("d", outlines?.join("") ?? "");
  }
}
