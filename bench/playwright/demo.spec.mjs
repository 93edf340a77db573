// scenarios/todo-persistence, as many times as BENCH_COUNT says.
import { expect, test } from "@playwright/test";

for (let copy = 0; copy < Number(process.env.BENCH_COUNT); copy++) {
  test(`a new task is really stored ${copy}`, async ({ page }) => {
    const title = `Buy milk ${Math.random().toString(36).slice(2, 10)}`;
    await page.goto("/");
    await page.getByLabel("New task").fill(title);
    await page.getByRole("button", { name: "Add task" }).click();
    await expect(page.getByRole("list")).toContainText(title);

    await page.goto("/");
    await expect(page.getByRole("listitem")).toHaveCount(1);
    await expect(page.getByRole("list")).toContainText(title);
    await expect(page.getByRole("banner")).toContainText("Open 1");
  });
}
