// tests/apps/gitea/scenarios/long-road.
import { expect, test } from "@playwright/test";

test("the long road", async ({ page }) => {
  const unique = Math.random().toString(36).slice(2, 10);
  const title = `Crash in ${unique}`;
  const comment = `Seen again in ${unique}`;
  await page.goto("/");
  await page.getByRole("link", { name: "Register" }).click();
  await page.getByLabel("Username").fill(`u${unique}`);
  await page.getByLabel("Email Address").fill(`${unique}@example.test`);
  await page.getByLabel("Password", { exact: true }).fill(process.env.APP_PASSWORD);
  await page.getByLabel("Confirm Password").fill(process.env.APP_PASSWORD);
  await page.getByRole("button", { name: "Register Account" }).click();
  await page.waitForURL("/");
  await page.goto("/repo/create");
  await page.getByLabel("Repository Name").fill("road");
  await page.getByRole("button", { name: "Create Repository" }).click();
  await page.getByRole("main").getByRole("link", { name: "Issues" }).click();
  await page.getByRole("link", { name: "New Issue" }).click();
  await page.getByPlaceholder("Title").fill(title);
  await page.getByRole("button", { name: "Create Issue" }).click();
  await page.waitForURL(/issues\/\d+/);
  const issueUrl = page.url();
  await page.getByPlaceholder("Leave a comment").fill(comment);
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await page.waitForURL(/issuecomment/);
  await page.getByRole("button", { name: "Close Issue" }).click();
  await expect(page.getByText("closed this issue")).toBeVisible();

  await page.goto(issueUrl);
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
  await expect(page.getByRole("paragraph").filter({ hasText: comment })).toBeVisible();
  await expect(page.getByRole("button", { name: "Reopen" })).toBeVisible();
  await page.goto(`/u${unique}/road/issues?state=closed`);
  await expect(page.locator("#issue-list > *")).toHaveCount(1);
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await expect(page.getByRole("link", { name: "1 Closed" })).toBeVisible();
  await expect(page.getByRole("link", { name: "0 Open" })).toBeVisible();
});
