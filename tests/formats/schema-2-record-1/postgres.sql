SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.boxnight_log (
    room bigint NOT NULL,
    seq integer NOT NULL,
    game integer,
    at double precision NOT NULL,
    sender integer,
    action_id text,
    action text NOT NULL,
    private text
);
CREATE TABLE public.boxnight_rooms (
    id bigint NOT NULL,
    code text NOT NULL
);
ALTER TABLE public.boxnight_rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.boxnight_rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.boxnight_schema (
    version integer NOT NULL
);
INSERT INTO public.boxnight_log VALUES (1, 1, NULL, 1798220535.7211144, NULL, NULL, '{"do":"set_table","game":"shut-the-box","rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 2, NULL, 1798220535.735347, NULL, NULL, '{"do":"arrive","name":"Ann"}', '{"token_hash":"46408480601128d2ddafd2800100c79e46eb2c66b9385ec35a6b82430bbd7b68"}');
INSERT INTO public.boxnight_log VALUES (1, 3, NULL, 1798220535.7547555, NULL, NULL, '{"do":"arrive","name":"Bo 🦊"}', '{"token_hash":"b77018347b9112eaa2d89a059dbec7a18b7e7f55950ec5ad0a65b0d56b9ba57b"}');
INSERT INTO public.boxnight_log VALUES (1, 4, NULL, 1798220535.7672656, NULL, NULL, '{"do":"arrive","name":"سارة"}', '{"token_hash":"9205699a9fff41ed8d01ac5b8be6d91e9de1e2d3f8240fcc740d1febc20e3552"}');
INSERT INTO public.boxnight_log VALUES (1, 5, NULL, 1798220535.778227, 3, '"t0"', '{"do":"pick_colour","person":3,"colour":7}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 6, NULL, 1798220535.785387, 2, '"t1"', '{"do":"rename","person":4,"name":"<b>Sara</b>"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 7, NULL, 1798220535.791661, 2, '"t2"', '{"do":"set_address","url":"https://club.test/"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 8, NULL, 1798220535.7956583, 2, '"t3"', '{"do":"stand","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 9, NULL, 1798220535.8072832, 2, '"t4"', '{"do":"admit","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 10, NULL, 1798220535.809674, 2, '"t5"', '{"do":"leave","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 11, NULL, 1798220535.819982, 2, '"t6"', '{"do":"bring_back","person":3,"to_seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 12, 1, 1798220535.8272173, 2, '"t7"', '{"do":"start","game":"shut-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 13, 1, 1798220535.8346703, 3, '"t8"', '{"do":"roll","seat":0,"dice":[6,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 14, 1, 1798220535.845709, 2, '"t9"', '{"do":"skip","player":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 15, 1, 1798220535.8513548, 2, '"t10"', '{"do":"roll","seat":2,"dice":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 16, 1, 1798220535.8557239, 2, '"t11"', '{"do":"flip","seat":2,"tiles":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 17, 1, 1798220535.861902, 2, '"t12"', '{"do":"roll","seat":2,"dice":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 18, 1, 1798220535.8730342, 2, '"t13"', '{"do":"flip","seat":2,"tiles":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 19, 1, 1798220535.88133, 2, '"t14"', '{"do":"roll","seat":2,"dice":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 20, 1, 1798220535.8881514, 2, '"t15"', '{"do":"flip","seat":2,"tiles":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 21, NULL, 1798220535.8976235, NULL, NULL, '{"do":"arrive","name":"Di","seated":false}', '{"token_hash":"5a796c91eea5563f558b146c9dbf738f2693c2ddb0b79affa21d0783c6d925dd"}');
INSERT INTO public.boxnight_log VALUES (1, 22, NULL, 1798220535.9066534, 2, '"t16"', '{"do":"turn_away","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 23, NULL, 1798220535.911222, 21, '"t17"', '{"do":"ask_for_seat","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 24, 1, 1798220535.9201372, 2, '"t18"', '{"do":"join","name":"Di"}', '{"latecomer":21}');
INSERT INTO public.boxnight_log VALUES (1, 25, 1, 1798220535.9272451, 3, '"t19"', '{"do":"next_round","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 26, 1, 1798220535.935858, 2, '"t20"', '{"do":"annul"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 27, NULL, 1798220535.9528236, 2, '"t21"', '{"do":"hand_to_bot","person":21,"from_round":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 28, NULL, 1798220535.9556682, 21, '"t22"', '{"do":"take_seat_back","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 29, 1, 1798220535.9622574, 21, '"t23"', '{"do":"remove","player":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 30, NULL, 1798220535.9697478, NULL, NULL, '{"do":"arrive","name":"Sara","seated":false,"claims":4}', '{"token_hash":"3a9d19d5f5f100f498cf0c52fa550c47727024af7fdc48102a63b416cfd67712"}');
INSERT INTO public.boxnight_log VALUES (1, 31, NULL, 1798220535.9755647, 2, '"t24"', '{"do":"give_seat","person":4,"newcomer":30}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 32, 1, 1798220535.9800317, 2, '"t25"', '{"do":"end"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 33, NULL, 1798220535.9837532, 2, '"t26"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 34, NULL, 1798220535.985462, 2, '"t27"', '{"do":"set_table","game":"whats-in-the-box","rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 35, NULL, 1798220536.0016713, 2, '"t28"', '{"do":"set_timer","seconds":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 36, 2, 1798220536.006464, 2, '"t29"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 37, 2, 1798220538.4956126, 3, '"t32"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"Gran’s bobbin","body":{"material":"wood","size":"small","weight":"light","form":"round"},"known_as":"thread"}}');
INSERT INTO public.boxnight_log VALUES (1, 38, 2, 1798220538.5069094, 4, '"t33"', '{"do":"ask","seat":1,"text":"Is it red?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 39, 2, 1798220538.5151832, 3, '"t34"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 40, 2, 1798220538.52788, 3, '"t36"', '{"do":"take_back","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 41, 2, 1798220538.5334177, 3, '"t37"', '{"do":"void","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 42, 2, 1798220538.5414016, 2, '"t38"', '{"do":"strike","number":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 43, 2, 1798220538.545597, 4, '"t39"', '{"do":"ask_to_shake","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 44, 2, 1798220538.5507293, 3, '"t40"', '{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks."}}', '{"action":{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks.","weight":"light"}}}');
INSERT INTO public.boxnight_log VALUES (1, 45, 2, 1798220538.5642846, 4, '"t42"', '{"do":"put_down","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 46, 2, 1798220538.5718696, 2, '"t43"', '{"do":"guess","seat":2,"text":"a bobbin"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 47, 2, 1798220538.5881698, 3, '"t44"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 48, 2, 1798220538.5959716, 4, '"t46"', '{"do":"ask","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 49, 2, 1798220538.600501, 3, '"t47"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 50, 2, 1798220538.6074717, 2, '"t49"', '{"do":"ask","seat":2,"text":"Is it soft?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 51, 2, 1798220538.6151478, 3, '"t50"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 52, 2, 1798220538.6175957, 2, '"t52"', '{"do":"award","player":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 53, NULL, 1798220538.6233268, 2, '"t53"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 54, NULL, 1798220538.6280234, 2, '"t54"', '{"do":"arrive","name":"Pip","bot":"easy"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 55, NULL, 1798220538.6292648, 2, '"t55"', '{"do":"make_host","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 56, 3, 1798220538.6307936, 3, '"t56"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann","Pip"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2,54]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 57, 3, 1798220538.6395528, 3, '"t57"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"elephant","idea_card":true,"picture":"🐘","known_as":"elephant"}}');
INSERT INTO public.boxnight_log VALUES (1, 58, 3, 1798220538.6467943, 4, '"last"', '{"do":"ask","seat":1,"text":"Is it grey?"}', NULL);
INSERT INTO public.boxnight_rooms OVERRIDING SYSTEM VALUE VALUES (1, 'PWTX');
INSERT INTO public.boxnight_schema VALUES (2);
SELECT pg_catalog.setval('public.boxnight_rooms_id_seq', 1, true);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_pkey PRIMARY KEY (room, seq);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_code_key UNIQUE (code);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_room_fkey FOREIGN KEY (room) REFERENCES public.boxnight_rooms(id) ON DELETE CASCADE;
