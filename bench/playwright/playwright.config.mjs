import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  reporter: "dot",
  timeout: 120000,
  outputDir: process.env.BENCH_OUTPUT,
  use: {
    baseURL: process.env.BENCH_URL,
    launchOptions: {
      executablePath: process.env.BENCH_BROWSER,
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
