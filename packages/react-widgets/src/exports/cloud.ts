export { AddByUrl, type AddByUrlProps } from "../cloud/AddByUrl/AddByUrl.tsx";
export { CloudExport, type CloudExportProps } from "../cloud/CloudExport/CloudExport.tsx";
export { CloudImport, type CloudImportProps } from "../cloud/CloudImport/CloudImport.tsx";
