export { Footer, type FooterProps } from "../site/Footer/Footer.tsx";
export { Header, type HeaderProps } from "../site/Header/Header.tsx";
export type { LinkGroup, SiteLink } from "../site/links.ts";
