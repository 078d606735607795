/** This module holds only test code. */
package dev.weft.soak;
