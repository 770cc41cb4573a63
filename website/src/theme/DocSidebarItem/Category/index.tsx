import type { Props } from "@theme/DocSidebarItem/Category";
import DocSidebarItems from "@theme/DocSidebarItems";
import type { ReactNode } from "react";

/** A part of the course. The theme's own makes its title a link, though it leads nowhere. */
export default function Part({ item, level, activePath, onItemClick }: Props): ReactNode {
  return (
    <li className="sidebar-part">
      <span>{item.label}</span>
      <ul className="menu__list">
        <DocSidebarItems {...{ activePath, onItemClick }} items={item.items} level={level + 1} />
      </ul>
    </li>
  );
}
