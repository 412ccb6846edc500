import type { ResultFile } from "@filewright/sdk";
import { Download, File, Folder as FolderIcon, FolderOpen } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import css from "./FileTree.css?inline";
import { type Folder, folderTree } from "./folderTree.ts";

const PAGE_SIZE = 100;
/** A tree of at most this many files starts with every folder open. */
const SMALL_TREE = 40;

interface BranchProps {
  folder: Folder<ResultFile>;
  allOpen: boolean;
  onSave: (file: ResultFile) => void;
}

function Subfolder({ name, startOpen, ...branch }: BranchProps & { name: string; startOpen: boolean }): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const [open, setOpen] = useState(startOpen);
  const Icon = open ? FolderOpen : FolderIcon;
  return (
    <li>
      <button type="button" className="fw-entry" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon className="fw-icon" />
        <span className="fw-name">
          <bdi>{name}</bdi>
        </span>
        <span className="fw-note">{t("files", { count: branch.folder.count })}</span>
      </button>
      {open && <Branch {...branch} />}
    </li>
  );
}

function Branch({ folder, allOpen, onSave }: BranchProps): ReactElement {
  const t = useStrings(TOOL_STRINGS);
  const core = useStrings(ROW_STRINGS);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const folders = [...folder.folders].slice(0, limit);
  const files = folder.files.slice(0, limit - folders.length);
  const hidden = folder.folders.size + folder.files.length - limit;
  return (
    <ul className="fw-branch">
      {folders.map(([name, inner]) => (
        <Subfolder
          key={name}
          name={name}
          folder={inner}
          startOpen={allOpen || inner.count === folder.count}
          {...{ allOpen, onSave }}
        />
      ))}
      {files.map((file) => (
        <li key={file.id} className="fw-entry">
          <File className="fw-icon" />
          <span className="fw-name fw-grow" title={file.name}>
            <bdi>{file.name.split("/").pop()}</bdi>
          </span>
          <bdi className="fw-note">{t.bytes(file.size)}</bdi>
          <Button
            variant="ghost"
            size="small"
            icon={Download}
            label={`${core("row.download")}: ${file.name}`}
            onClick={() => onSave(file)}
          />
        </li>
      ))}
      {hidden > 0 && (
        <li>
          <Button variant="ghost" size="small" onClick={() => setLimit(limit + PAGE_SIZE)}>
            {t("extract.more", { count: Math.min(hidden, PAGE_SIZE) })}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function FileTree({ files, onSave }: { files: ResultFile[]; onSave: BranchProps["onSave"] }): ReactElement {
  const root = useMemo(() => folderTree(files), [files]);
  return (
    <div className="fw-tree">
      <Sheet css={css} />
      <Branch folder={root} allOpen={files.length <= SMALL_TREE} onSave={onSave} />
    </div>
  );
}
