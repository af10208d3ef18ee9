public class Sum {
    public static void main(String[] arguments) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        long sum = 0;
        for (int left = input.nextInt(); left > 0; left--) sum += input.nextLong();
        System.out.println(sum);
    }
}
