module prices {
    requires dev.weft.scheduler;

    exports prices;
}
