// bench/jupyterlab/scenarios/new-file.
import { expect, test } from "@playwright/test";

test("save a new file", async ({ page }) => {
  const unique = Math.random().toString(36).slice(2, 10);
  const name = `note-${unique}.txt`;
  await page.goto("/lab?reset");
  await page.getByText("Text File", { exact: true }).click();
  await page.locator(".cm-content").fill(`Written in ${unique}`);
  await page.keyboard.press("Control+s");
  await page.getByRole("dialog").getByRole("textbox").fill(name);
  await page.getByRole("button", { name: "Rename and Save" }).click();
  await expect(page.getByRole("tab", { name })).not.toHaveClass(/jp-mod-dirty/);

  await page.goto(`/lab/tree/${name}?reset`);
  await expect(page.getByRole("tab", { name })).toBeVisible({ timeout: 30000 });
  await expect(page.getByText(name).first()).toBeVisible();
});
