// bench/django/scenarios/edit-user, with its login.
import { expect, test } from "@playwright/test";

test("edit a user", async ({ page }) => {
  const firstName = `Ada ${Math.random().toString(36).slice(2, 10)}`;
  await page.goto("/admin/");
  await page.getByLabel("Username").fill("admin");
  await page.getByLabel("Password").fill(process.env.APP_PASSWORD);
  await page.getByRole("button", { name: "Log in" }).click();
  await page.waitForURL("/admin/");
  await page.goto("/admin/auth/user/");
  await page.getByRole("link", { name: "user042" }).click();
  await page.getByLabel("First name").fill(firstName);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.waitForURL("/admin/auth/user/");

  await page.goto("/admin/auth/user/?q=user04");
  const rows = page.locator("#result_list tbody tr");
  const firstNameOf = (user) => rows.filter({ hasText: user }).locator(".field-first_name");
  await expect(firstNameOf("user042")).toHaveText(firstName);
  await expect(firstNameOf("user043")).toHaveText("-");
  await expect(rows).toHaveCount(10);
});
