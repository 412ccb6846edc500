import os from "node:os";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { isAllowedAddress } from "./addresses.ts";
import { checkUrl } from "./guard.ts";

// Nothing here opens a connection: these are judgements of text.

const judge = (address: string, allowed: string[] = [], host = "site.example", port = 443) =>
  isAllowedAddress({ host, port }, address, allowed);

test.each([
  ...["0.0.0.0", "0.1.2.3", "10.0.0.1", "100.64.0.1", "127.0.0.1", "127.255.255.254", "169.254.1.1", "172.16.0.1"],
  ...["172.31.255.255", "192.0.0.8", "192.0.2.1", "192.168.1.1", "198.18.0.1", "224.0.0.1", "240.0.0.1"],
  ...["255.255.255.255", "168.63.129.16", "::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd12::1", "fec0::1"],
  ...["ff02::1", "2001:db8::1", "::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "64:ff9b::a00:1", "64:ff9b:1::1"],
  ...["2002:a00:1::", "2001::1", "not an address", ""],
])("%s is refused", (address) => expect(judge(address)).toBe(false));

test.each([
  "1.1.1.1",
  "172.15.255.255",
  "172.32.0.0",
  "100.128.0.0",
  "2606:4700::1",
  "::ffff:8.8.8.8",
  "64:ff9b::808:808",
])("%s is public", (address) => expect(judge(address)).toBe(true));

test("wrapping an IPv4 address in IPv6 never changes the verdict", () => {
  const wrappers = fc.constantFrom("::ffff:", "64:ff9b::");
  fc.assert(
    fc.property(fc.ipV4(), wrappers, (address, wrapper) => judge(wrapper + address) === judge(address)),
    { seed: 1, numRuns: 500 },
  );
});

test("the operator allows a name, an address or a range, and no more", () => {
  expect(judge("10.0.0.5", ["wiki.corp"], "Wiki.Corp.")).toBe(true);
  expect(judge("10.0.0.5", ["wiki.corp"], "other.wiki.corp")).toBe(false);
  expect([judge("10.0.0.5", ["10.0.0.5"]), judge("10.0.0.6", ["10.0.0.5"])]).toEqual([true, false]);
  expect([judge("10.1.9.9", ["10.1.0.0/16"]), judge("10.2.0.1", ["10.1.0.0/16"])]).toEqual([true, false]);
  expect([judge("fd00::1", ["[FD00:0::1]"]), judge("fd00::1", ["10.0.0.0/8"])]).toEqual([true, false]);
});

test.each([
  ...["http://2130706433/", "http://0x7f.1/", "http://0177.0.0.1/", "http://127.1/", "http://[::ffff:127.0.0.1]/"],
  ...["http://１２７.０.０.１/", "http://site.example@10.0.0.1/", "HTTP://127.0.0.1./", "file:///notes.txt"],
  ...["ftp://site.example/", "data:text/html,hello", "view-source:http://site.example/", "chrome://version"],
])("%s is refused from its text", (url) => {
  expect(() => checkUrl(url, { FILEWRIGHT_ALLOWED_HOSTS: [] })).toThrow(
    expect.objectContaining({ code: "url_not_allowed" }),
  );
});

test("an address may be typed without its scheme", () => {
  const read = (text: string) => checkUrl(text, { FILEWRIGHT_ALLOWED_HOSTS: [] }).href;
  expect(read(" site.example:8443/a?b ")).toBe("https://site.example:8443/a?b");
  expect(() => read("10.0.0.1/a")).toThrow("private address");
  expect(() => read("some words")).toThrow("not a web address");
});

test("of the machine's own public addresses, only the web's ports are public", () => {
  const eth0 = [{ address: "1.2.3.4" }, { address: "2606:4700::1" }] as os.NetworkInterfaceInfo[];
  const interfaces = vi.spyOn(os, "networkInterfaces").mockReturnValue({ eth0 });
  onTestFinished(() => interfaces.mockRestore());
  const check = (url: string, ...allowed: string[]) => checkUrl(url, { FILEWRIGHT_ALLOWED_HOSTS: allowed });
  for (const url of ["http://1.2.3.4:9200/", "http://[::ffff:1.2.3.4]:9200/", "https://[2606:4700:0::1]:8443/"]) {
    expect(() => check(url)).toThrow("private address");
  }
  for (const url of ["http://1.2.3.4/", "https://1.2.3.4/", "http://1.2.3.5:9200/"]) expect(check(url).href).toBe(url);
  expect(check("http://1.2.3.4:9200/", "1.2.3.4").port).toBe("9200");
  expect(judge("1.2.3.4", [], "site.example", 9200)).toBe(false);
});
