import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

export interface Feature {
  icon?: LucideIcon;
  title: string;
  text: string;
}

interface FeaturesProps {
  features: Feature[];
  heading?: "h2" | "h3";
}

export function Features({ features, heading: Heading = "h3" }: FeaturesProps): ReactElement {
  return (
    <ul className="features">
      {features.map(({ icon: Icon, title, text }) => (
        <li key={title}>
          {Icon && <Icon className="badge" />}
          <Heading>{title}</Heading>
          <p>{text}</p>
        </li>
      ))}
    </ul>
  );
}
