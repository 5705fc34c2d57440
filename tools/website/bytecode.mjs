// Runs bytecode.py in Pyodide, since bytecode suits only the Python that made it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, packages, result] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
// The first gives the same bytes each time. The second leaves out columns, which no page shows.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.unpackArchive(new Uint8Array(readFileSync(packages)), "zip");
writeFileSync(result, pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8")));
