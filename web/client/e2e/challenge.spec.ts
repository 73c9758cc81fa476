import type { Page } from "@playwright/test";
import { gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import { lane, menu, prefer, tool } from "./table";

const dialogButton = (page: Page, name: string) => page.getByRole("dialog").getByRole("button", { name, exact: true });

test("a guest takes a challenge on a phone, and asks for a return match @slow", async ({ page, visitor, bot }) => {
  const north = await bot("North");
  const { attempt } = await north.play({ practice: "limited", winnable: true });
  await north.move("resign");
  const { deal_id, par_line } = await north.get<{ deal_id: string; par_line: string }>(`/attempts/${attempt}/replay`);
  await north.play({ deal: deal_id });
  await north.move(...gestures(par_line.split(" ")));
  await signInAs(page, north);
  await page.goto("/");
  await page.getByRole("link", { name: "Beat my time" }).click();
  const link = await page.getByLabel("The challenge’s link").inputValue();

  const phone = await visitor({ viewport: { width: 390, height: 780 }, hasTouch: true });
  await prefer(phone);
  await phone.goto(link);
  await expect(phone.getByRole("heading", { level: 1 })).toContainText(`${north.name} won in`);
  await expect(phone.getByText("not their first game")).toBeVisible();
  await phone.getByRole("button", { name: "Start" }).tap();
  await phone.getByRole("region", { name: "Race" }).getByRole("button").tap();
  await expect(lane(phone, north.name)).toContainText("104");
  await expectAccessible(phone);
  await dialogButton(phone, "Close").click();
  await tool(phone, "Hint").tap();
  await dialogButton(phone, "Keep playing").click();
  await menu(phone, "Resign");
  await dialogButton(phone, "Resign").click();
  await expect(phone.getByRole("dialog")).toContainText(/North \w+. beat you/);
  await phone.getByRole("link", { name: "Compare the games" }).click();
  await expect(phone.getByRole("region", { name: "Both games" }).getByRole("figure")).toHaveCount(2);
  await expectAccessible(phone);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/You beat .Guest/);

  await phone.getByRole("button", { name: "Ask for a return match" }).click();
  await expect(phone.getByRole("heading", { level: 1 })).toHaveText(`A fresh deal, against ${north.name}`);
  await page.getByRole("link", { name: north.name }).click();
  await expect(page.getByRole("region", { name: "Head to head" }).locator("tbody td")).toHaveText(["1", "0", "0"]);
  await page.goto("/");
  await page.getByRole("link", { name: /^Your turn against/ }).click();
  await expect(page.getByRole("button", { name: "Start" })).toBeVisible();
});
