import type { Page, Paging } from "@filewright/sdk";
import { type ReactElement, useCallback, useState } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { useAccountWords } from "../wording.ts";
import { Pager } from "./Pager.tsx";
import { type Column, Table } from "./Table.tsx";
import { WhenLoaded } from "./WhenLoaded.tsx";

interface PagedTableProps<Row> {
  label: string;
  empty: string;
  pageSize: number;
  /** Another function starts again at the first page. */
  load(paging: Paging): Promise<Page<Row>>;
  columns(reload: () => void): Column<Row>[];
}

export function PagedTable<Row extends { id: string }>(props: PagedTableProps<Row>): ReactElement {
  const { label, empty, pageSize, load, columns } = props;
  const t = useAccountWords();
  const [chosen, choose] = useState({ load, page: 0 });
  const wanted = chosen.load === load ? chosen.page : 0;
  const loaded = useLoaded(
    useCallback(async () => {
      const found = await load({ page: wanted, pageSize });
      // The last page is gone when its last row is.
      const page = Math.min(wanted, Math.max(0, Math.ceil(found.total / pageSize) - 1));
      return { page, ...(page === wanted ? found : await load({ page, pageSize })) };
    }, [load, wanted, pageSize]),
  );

  return (
    <WhenLoaded loaded={loaded}>
      {({ page, rows, total }) => {
        const [from, to] = [page * pageSize + 1, page * pageSize + rows.length];
        return (
          <>
            <Table label={label} columns={columns(loaded.reload)} rows={rows} empty={empty} />
            <Pager
              summary={total > 0 ? t("table.range", { from, to, total }) : undefined}
              onPrevious={page > 0 ? () => choose({ load, page: page - 1 }) : undefined}
              onNext={to < total ? () => choose({ load, page: page + 1 }) : undefined}
            />
          </>
        );
      }}
    </WhenLoaded>
  );
}
