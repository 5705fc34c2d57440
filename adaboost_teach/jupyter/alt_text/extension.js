// JupyterLab and Notebook 7 ignore the alt text in a picture's metadata. This gives it to the picture.
// An extension is an object with `init` and `get`, as in webpack's module federation, so it needs no build.
{
  let shared; // JupyterLab's own packages, by name and then by version

  const plugin = ({ RenderedImage, imageRendererFactory }) => {
    class DescribedImage extends RenderedImage {
      async render(output) {
        await super.render(output);
        const alt = output.metadata[this.mimeType]?.alt;
        if (alt) this.node.querySelector("img").alt = alt;
      }
    }
    const createRenderer = (options) => new DescribedImage(options);
    return {
      id: "adaboost-teach:alt-text",
      rendererFactory: { ...imageRendererFactory, mimeTypes: ["image/png"], createRenderer },
    };
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["adaboost-teach"] = {
    init: (packages) => (shared = packages),
    async get() {
      const [rendermime] = Object.values(shared["@jupyterlab/rendermime"]);
      const load = await rendermime.get();
      return () => plugin(load());
    },
  };
}
