// A part of the course in the sidebar. It replaces the theme's category, whose title is a link that leads nowhere.
import type { Props } from "@theme/DocSidebarItem/Category";
import DocSidebarItems from "@theme/DocSidebarItems";
import type { ReactNode } from "react";

export default function SidebarPart({ item, level, activePath, onItemClick }: Props): ReactNode {
  return (
    <li className="sidebar-part">
      <span>{item.label}</span>
      <ul className="menu__list">
        <DocSidebarItems activePath={activePath} onItemClick={onItemClick} items={item.items} level={level + 1} />
      </ul>
    </li>
  );
}
