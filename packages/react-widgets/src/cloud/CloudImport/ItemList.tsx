import type { DriveItem } from "@filewright/sdk";
import { File as FileIcon, Folder } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { CLOUD_STRINGS } from "../../strings/cloud.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface ItemListProps<Item> {
  items: Item[];
  onChoose: (item: Item) => void;
}

export function ItemList<Item extends DriveItem>({ items, onChoose }: ItemListProps<Item>): ReactElement {
  const t = useStrings(CLOUD_STRINGS);
  if (!items.length) return <p className="fw-note">{t("cloud.empty")}</p>;
  return (
    <ul className="fw-drive">
      {items.map((item, index) => (
        <li key={item.id} className="fw-stack">
          {/* The button that led here is gone, and the focus with it. */}
          <Button
            variant="ghost"
            icon={item.folder ? Folder : FileIcon}
            autoFocus={!index}
            onClick={() => onChoose(item)}
          >
            <bdi className="fw-name fw-grow">{item.name}</bdi>
            {item.size !== null && <bdi className="fw-note">{t.bytes(item.size)}</bdi>}
          </Button>
        </li>
      ))}
    </ul>
  );
}
