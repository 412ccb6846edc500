/** The built `styles.css` as text. */
declare module "filewright-styles" {
  const text: string;
  export default text;
}
