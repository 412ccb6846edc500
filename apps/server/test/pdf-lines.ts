import { expect } from "vitest";
import { drawnPdf } from "./pdf.ts";

/** A page of 400 by 200 points that is shown turned to the right, with two cells in a row and an upright line. */
export const turnedLines = () =>
  drawnPdf(`
page = document.new_page(width=400, height=200)
page.insert_text((40, 50), "High water", fontsize=20)
page.insert_text((280, 50), "12:05", fontsize=20)
page.insert_text((200, 180), "Marée", fontsize=10, rotate=90)
page.set_rotation(90)`);

const near = (value: number) => expect.closeTo(value, 1);

/** What a preview reads from that page. */
export const TURNED_LINES = [
  { text: "High water", size: near(20), angle: 270, box: { left: near(0.72), top: near(0.1), height: near(0.24) } },
  { text: "12:05", size: near(20), angle: 270, box: { top: near(0.7) } },
  { text: "Marée", size: near(10), angle: 0, box: { left: near(0.1), top: near(0.47), width: near(0.14) } },
];
