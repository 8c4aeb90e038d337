// Answers each position on standard input with rapid-draughts' move and the processor time that it took.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const { EnglishDraughts, EnglishDraughtsComputerFactory } = createRequire(`${process.cwd()}/`)("rapid-draughts/english");
const computer = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: Number(process.argv[2]) });

for await (const line of createInterface({ input: process.stdin })) {
  const game = EnglishDraughts.setup(JSON.parse(line));
  const before = process.cpuUsage();
  const move = await computer(game);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ ...move, seconds: (user + system) / 1e6 }));
}
