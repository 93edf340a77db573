// Usage: node mcp.mjs ROADBOOK FOLDER CALLS_JSON. Makes each [tool, arguments] call with the
// official MCP client, and prints what it saw.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, cwd, calls] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env: process.env }));

let progress = 0;
const call = (name, given) =>
  client.callTool({ name, arguments: given }, undefined, { onprogress: () => progress++ });

const answers = [];
for (const [name, given] of JSON.parse(calls)) {
  let answer = await call(name, given);
  while (answer.structuredContent?.status === "running") answer = await call("wait");
  answers.push(answer.isError ? { error: answer.content[0].text } : answer.structuredContent);
}
const { tools } = await client.listTools();
console.log(JSON.stringify({ answers, tools, progress, guide: client.getInstructions() }));
await client.close();
