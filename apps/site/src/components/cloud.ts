// A chunk of its own, since most installations have no cloud drive.
export { CloudExport, CloudImport } from "@filewright/react-widgets";
