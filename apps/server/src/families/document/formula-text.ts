const CURRENCY = "[$£¥€₹₩₽₪₺]";
const UNSIGNED_NUMBER = String.raw`${CURRENCY}?\s?[.,]?\d(?:[\d.,:'’]|\s\d{3})*(?:[eE][+-]?\d+)?\s?(?:%|${CURRENCY})?`;

/**
 * Matches a cell that a spreadsheet program may compute on opening a CSV: not a signed number, nor a lone dash.
 * Python and LibreOffice read this pattern alike.
 */
export const FORMULA_TEXT = String.raw`\A(?:[=@]|[+-](?!(?:${UNSIGNED_NUMBER})?\s*\Z))`;
