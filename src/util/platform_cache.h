/* The kernel's cache of file contents. */
#pragma once

/* Drops the larger files below `folder` from the cache, where the system can. Follows no links. */
void platform_cache_drop_tree(const char *folder);
