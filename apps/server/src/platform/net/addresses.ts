import os from "node:os";
import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface Endpoint {
  host: string;
  port: number;
}

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");
/** It lies in public space, but on Azure it leads to the virtual machine's own host. */
const AZURE_HOST = "168.63.129.16";
const WEB_PORTS = [80, 443];

/** An IPv6 address that only wraps an IPv4 one is checked as IPv4. */
function parse(text: string): Address {
  const address = ipaddr.parse(text);
  const wraps = address instanceof ipaddr.IPv6 && (address.range() === "ipv4Mapped" || address.match(NAT64));
  return wraps ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

function isPublic(address: Address): boolean {
  if (address.range() !== "unicast") return false;
  return address instanceof ipaddr.IPv6 ? address.match(GLOBAL_IPV6) : address.toString() !== AZURE_HOST;
}

export function isLoopbackHost(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

export function isPrivateAddress(address: string): boolean {
  return ipaddr.isValid(address) && !isPublic(parse(address));
}

/** A connection to the machine's own public address passes no outside firewall, so only its websites count as public. */
function isOwnService(address: Address, port: number): boolean {
  if (WEB_PORTS.includes(port)) return false;
  const interfaces = Object.values(os.networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return interfaces.some((own) => parse(own.address).toString() === address.toString());
}

/** Lower case, without the brackets of an IPv6 address or a final dot. */
export function normalizeHost(host: string): string {
  return host.toLowerCase().replace(/^\[(.*)\]$|\.$/, "$1");
}

function covers(entry: string, host: string, address: Address): boolean {
  if (ipaddr.isValid(entry)) return parse(entry).toString() === address.toString();
  if (!ipaddr.isValidCIDR(entry)) return entry === host;
  const [base, bits] = ipaddr.parseCIDR(entry);
  return base.kind() === address.kind() && address.match(base, bits);
}

/**
 * Whether a user's URL may lead to `address`, which `host` resolved to. It must be public, or else
 * `allowedHosts` must list the host's name, the address, or a range around it.
 */
export function isAllowedAddress({ host, port }: Endpoint, address: string, allowedHosts: string[]): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = parse(address);
  if (isPublic(parsed) && !isOwnService(parsed, port)) return true;
  return allowedHosts.some((entry) => covers(normalizeHost(entry), normalizeHost(host), parsed));
}
