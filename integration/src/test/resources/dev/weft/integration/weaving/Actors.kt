package shop

import dev.weft.actor.ActorSystem
import dev.weft.actor.BasicActor
import dev.weft.actor.ReplyTo
import dev.weft.fiber.SchedulerConfig
import dev.weft.fiber.Strand
import dev.weft.integration.weaving.Probe.later
import java.time.Duration
import java.util.concurrent.Callable
import kotlin.concurrent.withLock

sealed interface Order
data class Add(val count: Int) : Order
data class Total(val reply: ReplyTo<String>) : Order

class Till : BasicActor<Order, Unit>() {
    override fun doRun() {
        var total = 0L
        while (true) {
            when (val order = receive()) {
                is Add -> repeat(order.count) { Strand.sleep(1); total++ }
                is Total -> order.reply.send("$total on a ${if (Strand.current().isFiber) "fiber" else "thread"}")
            }
        }
    }
}

class Actors : Callable<String> {
    override fun call(): String =
        ActorSystem.builder("shop").scheduler(SchedulerConfig.defaults().withFailOnPin(true)).build().use { system ->
            val till = system.spawn(Till())
            (1..3).forEach { till.send(Add(it)) }
            till.ask(::Total, Duration.ofSeconds(30))
        }
}

interface Greeter { fun greet(name: String = later("you")) = "hello ${later(name)}" }
object Plain : Greeter
class Delegating(inner: Greeter) : Greeter by inner
fun interface Step { fun take(n: Int): Int }
@JvmInline value class Cents(val amount: Long) { operator fun plus(other: Cents) = Cents(amount + later(other.amount)) }
data class Line(val sku: String, val price: Double) {
    val taxed get() = later(price) * 2
    companion object { fun of(sku: String) = Line(later(sku), later(1.5)) }
}

fun String.shout() = later(uppercase())
fun twice(n: Int) = later(n) * 2
fun applied(n: Int, function: (Int) -> Int) = function(n) + 1
fun run(action: () -> Unit) = action()
tailrec fun sumTo(n: Int, sum: Long = 0): Long = if (n == 0) sum else sumTo(n - 1, sum + later(n))
fun joined(vararg parts: String) = later(parts).joinToString("")

/** Every wait here suspends. */
class Constructs : Callable<List<Any?>> {
    override fun call(): List<Any?> {
        var captured = 0
        fun local(n: Int) { captured += later(n) }
        local(1)
        run { captured += later(10) }
        val (sku, price) = Line.of("tea").copy(price = later(2.5))
        val step = Step { later(it) + captured }
        return listOf(
            sku.shout(), price, Line.of(sku).taxed, step.take(100), Plain.greet(), Delegating(Plain).greet("me"),
            applied(1) { later(it) }, applied(2, ::twice), applied(3, step::take), applied(4, fun(n) = later(n)),
            Cents(1) + Cents(2), sumTo(4), joined(later("a"), *arrayOf("b", later("c"))),
            listOf(1, 2, 3).filter { later(it) > 1 }.map { Line("n$it", later(it).toDouble()) },
            later<String?>(null)?.shout() ?: later("none"),
            1L + try { later("x").toInt() } catch (e: NumberFormatException) { later(2) } finally { local(5) },
            Line(later("outer"), runCatching { later(1.0) / later(4) }.getOrThrow()),
            AutoCloseable { captured += 1000 }.use { later("used") },
            object : Greeter { override fun greet(name: String) = super.greet(name) + later("!") }.greet(),
            when (later("b")) { "a" -> 1; "b" -> later(2); else -> 3 },
            captured,
        )
    }
}

/** Every wait here pins. */
class Pins : Callable<List<Any?>> {
    private val deferred by lazy { later("lazy") }

    override fun call() = listOf(
        synchronized(this) { later("monitor") },
        java.util.concurrent.locks.ReentrantLock().withLock { later("lock") },
        sequenceOf("sequence").map { later(it) }.toList(),
        deferred,
    )
}
