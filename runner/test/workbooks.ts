// Writes small .xlsx files for the tests of rosters.
import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellXml(value, column, row) {
  const place = `${String.fromCharCode(65 + column)}${row + 1}`;
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetXml(rows, lastXml) {
  const rowsXml = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cellXml(value, column, row)).join("")}</row>`,
  );
  return `<worksheet xmlns="${MAIN}"><sheetData>${rowsXml.join("")}${lastXml}</sheetData></worksheet>`;
}

/** `sheets` has the rows of each sheet, by its name. `lastXml` goes after every sheet's rows. */
export function workbook(sheets, lastXml = "") {
  const names = Object.keys(sheets);
  const listed = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`);
  const related = names.map((_, at) => `<Relationship Id="s${at}" Type="${RELATIONS}/worksheet" Target="s${at}.xml"/>`);
  const files = [
    [
      "xl/workbook.xml",
      `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    ],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${related.join("")}</Relationships>`],
    ...names.map((name, at) => [`xl/s${at}.xml`, sheetXml(sheets[name], lastXml)]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(files.map(([path, xml]) => [path, strToU8(xml)])), { level: 1 }));
}
