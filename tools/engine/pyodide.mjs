// Evaluates each line of standard input as Python under Pyodide, with the project on its path, and prints it as JSON.
// `clock()` there is this process's processor time, so that a busy machine does not count against it.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, project] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", project);
pyodide.globals.set("clock", () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
});
pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from tools.engine.workload import *
engine = Engine(AMERICAN)
`);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(pyodide.runPython(`json.dumps(${line})`));
}
