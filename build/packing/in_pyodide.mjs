// Usage: node in_pyodide.mjs PYODIDE_FOLDER WHEEL SCRIPT
// Runs a Python script in Pyodide, with pygame installed and the current folder at /scratch.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, wheel, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
  // A fixed hash seed keeps the order of sets, and so the bytecode, the same from build to build.
  // Tracebacks keep their lines without the table of columns, which is a large part of the download.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYGAME_HIDE_SUPPORT_PROMPT: "1" };
  const pyodide = await loadPyodide({ env });
  await pyodide.loadPackage(`./${wheel}`);
  pyodide.mountNodeFS("/scratch", process.cwd());
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
