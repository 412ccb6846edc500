import { Button, Root, useFilewright } from "@filewright/react-widgets";
import { Copy } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useCopy } from "../components/useCopy.ts";
import { type EmbedSettings, SNIPPETS } from "./snippets.ts";

type Language = keyof typeof SNIPPETS;

export function CodeSample({ settings }: { settings: EmbedSettings }): ReactElement {
  const { track } = useFilewright();
  const copyBlock = useCopy();
  const [language, setLanguage] = useState<Language>("HTML");
  const [origin, setOrigin] = useState("");
  const block = useRef<HTMLPreElement>(null);
  useEffect(() => setOrigin(location.origin), []);
  const code = SNIPPETS[language](origin, settings);

  function copy(): void {
    track({ name: "button_click", category: "embed", label: language });
    if (block.current) copyBlock(block.current);
  }

  return (
    <div className="sample">
      <Root className="fw-cluster sample-bar">
        {(Object.keys(SNIPPETS) as Language[]).map((name) => (
          <Button
            key={name}
            size="small"
            variant={name === language ? "secondary" : "ghost"}
            aria-pressed={name === language}
            onClick={() => setLanguage(name)}
          >
            {name}
          </Button>
        ))}
        <Button size="small" variant="ghost" icon={Copy} onClick={copy}>
          Copy code
        </Button>
      </Root>
      <pre ref={block}>
        {code.split(/("[^"]*")/).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))}
      </pre>
    </div>
  );
}
