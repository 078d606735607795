package till;

class Offers {
    int discount() throws InterruptedException {
        return 30;
    }
}
