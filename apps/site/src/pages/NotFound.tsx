import { Link } from "@filewright/react-widgets";
import { FileQuestion } from "lucide-react";
import type { ReactElement } from "react";
import { Notice } from "../components/Notice.tsx";

export default function NotFoundPage(): ReactElement {
  return (
    <Notice icon={FileQuestion} title="Page not found" text="There is no page at this address.">
      <Link className="fw-button" data-variant="primary" href="/">
        Convert a file
      </Link>
      <Link className="fw-button" href="/docs">
        Read the docs
      </Link>
    </Notice>
  );
}
