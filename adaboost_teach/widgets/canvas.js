// The player's picture as an anywidget.

export default {
  render({ model, el }) {
    const player = new Player(model, el);
    if (model.get("editable")) allowEdits(player);
    return () => player.closing.abort();
  },
};
