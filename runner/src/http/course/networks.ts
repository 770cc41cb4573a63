// Says which network a request is from, for the limits on those who are not signed in.
import ipaddr from "ipaddr.js";

const IPV6_PREFIX_BYTES = 8;

/** An IPv4 address, or the first 64 bits of an IPv6 one, as a single computer may use every address that shares those. */
export function networkOf(ip: string | undefined): string {
  if (!ip || !ipaddr.isValid(ip)) return "unknown";
  const address = ipaddr.process(ip);
  return address.toByteArray().slice(0, IPV6_PREFIX_BYTES).join(".");
}
