/** This module holds only tests. */
package dev.weft.integration;
