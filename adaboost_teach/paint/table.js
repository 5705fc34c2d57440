// As a table: a fold under the picture. Python has chosen and written its cells (scenes/point_table.py).

const TABLE_MS = 80; // after the last change, so that a long table does not hold up a slider

const cellText = ({ cells, picks }, i) => cells[picks ? picks[i] : i];

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class TableFold {
  constructor(player, parent) {
    this.player = player;
    this.fold = element("details", parent, { class: "ab-table" });
    element("summary", this.fold, {}, player.words.table);
    this.description = element("div", this.fold);
    this.scroller = element("div", this.fold, { class: "ab-scroller", tabindex: 0, role: "group", "aria-label": player.words.table });
    this.fold.addEventListener("toggle", () => this.fill());
  }

  follow() {
    clearTimeout(this.timer);
    if (this.fold.open) this.timer = setTimeout(() => this.fill(), TABLE_MS);
  }

  fill() {
    const { frame, asking, plots, partial } = this.player;
    if (partial && this.fold.open) return; // the table comes with the rest of a playground's round
    const isOpen = this.fold.open && frame;
    const table = isOpen && (asking ? frame.asking_table : frame.table);
    refill(this.description, (parent) => isOpen && plots.forEach((plot) => element("p", parent, {}, plot.description)));
    refill(this.scroller, (parent) => table && this.draw(element("table", parent), table));
    this.scroller.hidden = !table;
  }

  draw(table, { data, columns: own }) {
    const caption = element("caption", table);
    element("b", caption, {}, this.player.frame.heading);
    element("div", caption, {}, data.caption);
    const columns = [...data.columns, ...own].map((column) => ({ ...column }));
    const header = element("tr", element("thead", table));
    for (const { heading } of columns) element("th", header, { scope: "col" }, heading);
    const body = element("tbody", table);
    const [names, ...others] = columns;
    names.cells.forEach((name, i) => {
      const row = element("tr", body);
      element("th", row, { scope: "row" }, name);
      for (const column of others) element("td", row, {}, cellText(column, i));
    });
  }
}
