"""Runs the scripts with which a form calculates and formats its fields, in MuPDF's JavaScript interpreter.

MuPDF's own form hides a script's errors, adds text as numbers and knows no groups of fields. So the scripts get a
small form of ours, in an empty document, and only Acrobat's other functions come from MuPDF.
"""

import json
import multiprocessing
import re
import signal
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypedDict

from form_model import Field, full_name, text_of
from pdf_objects import dictionaries_in, entry, tree_entries
from pikepdf import Pdf
from pymupdf import mupdf

# Of processor time, for all the scripts of a form.
MAX_SECONDS = 3
LEADING_ZEROS = re.compile(r"(?<![\d.,])0+(?=\d)")
# The interpreter knows only ES5.
RUNNER = r"""
function (form, library) {
  var fields = Object.create(null), doc = {}, failed = [], shown = {};
  function numberOf(text, name) {
    var plain = text.replace(/^[$€£¥]\s*|\s*[$€£¥%]$/g, "").replace(/(\d)['\s](?=\d{3}\b)/g, "$1");
    var hasDecimalComma = /Format\(\s*\d+\s*,\s*[23]/.test(name in fields ? fields[name].format : "");
    var hasCommaGroups = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(plain);
    if (hasCommaGroups && (!hasDecimalComma || /,.*[,.]/.test(plain))) plain = plain.replace(/,/g, "");
    if (/^-?[1-9]\d{0,2}(\.\d{3})+,\d+$/.test(plain)) plain = plain.replace(/\./g, "");
    if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(plain)) return NaN;
    // A longer one is a card or account number, whose last digits would be rounded.
    if (/^[-+]?\d{16}/.test(plain)) return NaN;
    return Number(plain.replace(",", ".")) / (/%$/.test(text) ? 100 : 1);
  }
  function textOf(value) {
    if (typeof value === "number" && isFinite(value)) return String(Number(value.toPrecision(15)));
    if (typeof value === "number" || /NaN|^undefined$/.test(value)) throw new RangeError("No result");
    return value === null ? "" : String(value);
  }
  Object.keys(form.fields).forEach(function (name) {
    var field = (fields[name] = form.fields[name]);
    field.name = name;
    field.getArray = function () { return [field]; };
    field.isBoxChecked = function (index) { return field.valueAsString === field.choices[index]; };
    Object.defineProperty(field, "value", {
      get: function () {
        var number = numberOf(field.valueAsString, name);
        if (form.keepsZeros && /^0\d+$/.test(field.valueAsString)) return field.valueAsString;
        return isNaN(number) ? field.valueAsString : number;
      },
      set: function (value) { if (!field.isGiven) field.valueAsString = textOf(value); },
    });
  });
  doc.getField = function (name) {
    if (name in fields) return fields[name];
    var inner = Object.keys(fields).filter(function (each) { return each.indexOf(name + ".") === 0; });
    return inner.length ? { getArray: function () { return inner.map(doc.getField); } } : null;
  };
  doc.AFMakeNumber = function (value) {
    var number = typeof value === "number" ? value : numberOf(String(value));
    return isNaN(number) ? null : number;
  };
  doc.AFSimple_Calculate = function (kind, names) {
    var values = [];
    (typeof names === "string" ? names.split(/ *, */) : names).forEach(function (name) {
      doc.getField(name).getArray().forEach(function (field) {
        values.push(field.type === "text" ? Number(field.value) : Number(field.value) || 0);
      });
    });
    var sum = values.reduce(function (one, other) { return one + other; }, 0);
    var product = values.reduce(function (one, other) { return one * other; }, 1);
    var least = Math.min.apply(null, values), most = Math.max.apply(null, values);
    event.value = { SUM: sum, AVG: sum / values.length, PRD: product, MIN: least, MAX: most }[kind];
  };
  // MuPDF's versions round half a cent down, and lose the percent sign.
  doc.AFNumber_Format = function (decimals, separators, negative, _, currency, isCurrencyFirst) {
    var units = Math.round(Number((Math.abs(event.value) * Math.pow(10, decimals)).toPrecision(15)));
    var parts = (units / Math.pow(10, decimals)).toFixed(decimals).split(".");
    for (var at = parts[0].length - 3; at > 0; at -= 3) {
      parts[0] = parts[0].slice(0, at) + ([",", "", ".", "", "'"][separators] || "") + parts[0].slice(at);
    }
    var text = parts.join(separators === 2 || separators === 3 ? "," : ".");
    text = isCurrencyFirst ? (currency || "") + text : text + (currency || "");
    event.value = event.value >= 0 || !units ? text : negative >= 2 ? "(" + text + ")" : "-" + text;
  };
  doc.AFPercent_Format = function (decimals, separators) {
    event.value *= 100;
    doc.AFNumber_Format(decimals, separators, 0, 0, "%", false);
  };
  // A date in another spelling could be misread, and is already as its writer wants it.
  library.AFDate_FormatEx = function (format) {
    var parts = /^(\d{4})-(\d\d)-(\d\d)$/.exec(event.value);
    var date = parts && new Date(+parts[1], parts[2] - 1, +parts[3]);
    if (date && date.getMonth() === parts[2] - 1) event.value = util.printd(format, date);
  };
  // The script's functions and variables must outlive it, so all run in this one scope.
  var steps = form.scripts.map(function (code) { return { code: code }; });
  form.order.forEach(function (name) { steps.push({ code: fields[name].calculate, field: fields[name] }); });
  Object.keys(fields).forEach(function (name) {
    if (fields[name].format) steps.push({ code: fields[name].format, field: fields[name], formats: true });
  });
  doc.$next = function () {
    var step = (doc.$step = steps.shift()), field = step && step.field;
    if (!field) return step;
    event.rc = event.willCommit = true;
    event.target = field;
    event.value = field.valueAsString;
    event.targetName = field.name;
    if (step.formats && /AF(Number|Percent)_Format/.test(step.code)) {
      if (typeof field.value !== "number") return doc.$next();
      event.value = field.value;
    }
    return step;
  };
  doc.$done = function (step) {
    if (step.formats) shown[step.field.name] = textOf(event.value);
    else if (step.field && event.rc) step.field.value = event.value;
  };
  doc.$fail = function (step) { if (step.field && !step.formats) failed.push(step.field.name); };
  Function("with (this) while ($next()) try { eval($step.code); $done($step); } catch (_) { $fail($step); }").call(doc);
  var values = {};
  for (var name in fields) values[name] = fields[name].valueAsString;
  return { values: values, shown: shown, failed: failed };
}
"""


class Outcome(TypedDict):
    # The values that the scripts changed.
    values: dict[str, str]
    # What fields show instead of their values.
    shown: dict[str, str]
    # The fields that could not be calculated.
    failed: list[str]


def _script(field: Field, event: str) -> str:
    holders = (field.widgets[0].owner, field.widgets[0].annotation)
    return next((text_of(script) for each in holders if (script := entry(each, "/AA", event, "/JS")) is not None), "")


def _value(field: Field) -> str:
    value = field.value
    if field.type in ("checkbox", "radio"):
        return (field.choices[0][0] if value is True else str(value)) if value else "Off"
    return ",".join(value) if isinstance(value, list) else str(value)


def _keeps_content(field: Field, value: str, shown: str) -> bool:
    """A format that is made for other entries, such as American phone numbers, would cut this one short."""
    if "AFSpecial" in (script := _script(field, "/F")) or "AFTime" in script:
        return "".join(filter(str.isalnum, value)) in "".join(filter(str.isalnum, shown))
    return (bool(shown) or not value.strip("0.")) and not (field.is_comb and len(shown) > field.max_length)


def _execute(code: str) -> str:
    signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
    document = mupdf.PdfDocument()
    mupdf.pdf_enable_js(document)
    try:
        return str(mupdf.ll_pdf_js_execute(document.m_internal.js, "form", code))
    except mupdf.FzErrorBase as error:
        # MuPDF's errors cannot be passed between processes.
        raise ValueError(str(error)) from None


def _run(form: dict[str, Any]) -> Any:
    """In a process of its own, since the interpreter does not stop a built-in function, such as an endless search."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        reply = pool.submit(_execute, f"JSON.stringify(({RUNNER})({json.dumps(form)}, this))").result()
    return json.loads(json.loads(reply))


def _run_keeping_zeros(form: dict[str, Any]) -> Any:
    """An entry such as 01234 is a number in a sum, and a postcode in an address.

    So the scripts also run with such entries as text. That result counts where it differs only by its zeros.
    """
    reply = _run(form)
    if any(re.fullmatch(r"0\d+", field["valueAsString"]) for field in form["fields"].values()):
        as_text = _run(form | {"keepsZeros": True})
        for kind in ("values", "shown"):
            for name, text in as_text[kind].items():
                if LEADING_ZEROS.sub("", text) == LEADING_ZEROS.sub("", reply[kind].get(name, "")):
                    reply[kind][name] = text
    return reply


def run_scripts(pdf: Pdf, fields: dict[str, Field], given: set[str]) -> Outcome:
    """A value that was given stays, even in a calculated field. Without any, nothing is calculated."""
    listed = map(full_name, dictionaries_in(pdf.Root, "/AcroForm", "/CO"))
    order = [name for name in listed if given and name in fields and name not in given]
    if not order and not any(_script(field, "/F") for field in fields.values()):
        return {"values": {}, "shown": {}, "failed": []}
    before = {name: _value(field) for name, field in fields.items()}
    described = {
        name: {
            "type": field.type,
            "valueAsString": before[name],
            "choices": [value for value, _ in field.choices],
            "isGiven": name in given,
            "calculate": _script(field, "/C"),
            "format": _script(field, "/F") if field.type == "text" and (before[name] or name in order) else "",
        }
        for name, field in fields.items()
    }
    scripts = tree_entries(entry(pdf.Root, "/Names", "/JavaScript"), "/Names")
    try:
        codes = [text_of(entry(script, "/JS")) for _, script in scripts]
        reply = _run_keeping_zeros({"fields": described, "order": order, "scripts": codes})
        values = {name: str(reply["values"][name]) for name in fields}
        shown = {name: str(reply["shown"][name]) for name in fields if name in reply["shown"]}
        failed = [name for name in order if name in reply["failed"]]
    # A script ran too long or took too much memory.
    except (BrokenExecutor, ValueError, LookupError, TypeError):
        return {"values": {}, "shown": {}, "failed": order}
    return {
        "values": {name: value for name, value in values.items() if value != before[name]},
        "shown": {name: text for name, text in shown.items() if _keeps_content(fields[name], values[name], text)},
        "failed": failed,
    }
