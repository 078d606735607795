/** This module holds only tests. */
package dev.weft.soak;
