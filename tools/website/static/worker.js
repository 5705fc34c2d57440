// Starts Pyodide from the bytes that the page hands over, then answers its requests in order.

// The bundle is a line of JSON with each file's size, and then the files.
async function unpack(pieces) {
  const packed = new ReadableStream({ // WebKit lets this worker read no Blob
    start(queue) {
      for (const piece of pieces) queue.enqueue(piece);
      queue.close();
    },
  });
  const stream = packed.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))));
  const files = {};
  for (const [name, size] of sizes) {
    files[name] = bytes.slice(at, at + size);
    at += size;
  }
  return files;
}

async function start({ pieces, language }) {
  const files = await unpack(pieces);
  const text = (name) => new TextDecoder().decode(files[name]);
  const load = (name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);
  // All that Pyodide asks for is here, so nothing goes to the network.
  self.fetch = async (url) => new Response(files[`${url}`.split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(load));
  const pyodide = await loadPyodide({ indexURL: "bundle://python/", createPyodideModule });
  pyodide.unpackArchive(files["packages.zip"], "zip");
  return pyodide.pyimport("in_page").start(language);
}

let call = null;
self.addEventListener("message", async ({ data }) => {
  try {
    if (call) return self.postMessage(call(data));
    call = await start(data);
    self.postMessage("ready");
  } catch (error) {
    console.error(error);
    self.postMessage({ failed: true });
  }
});
